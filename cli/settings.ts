import { existsSync } from 'node:fs';
import { parseSettings, type Settings } from '../api/settings.ts';

/** From the environment, and for what that leaves unset, from a `.env` file in the current folder. */
export function loadSettings(): Settings {
  if (existsSync('.env')) process.loadEnvFile('.env');
  return parseSettings(process.env);
}
