import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { parseSettings, SETTING_NAMES, type Settings } from '../api/core/settings.ts';
import { SetupError } from '../api/core/setup-error.ts';

const NAMES_A_SETTING = new RegExp(`^[^#\\r\\n]*?\\b(${SETTING_NAMES.join('|')})\\b`, 'gm');

function readText(path: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    if (!text.includes('\0')) return text;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new SetupError(`Cannot read ${path}: ${message}.`);
  }
  throw new SetupError(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
}

export function readEnvFile(path: string): Record<string, string> {
  if (!existsSync(path) && existsSync(`${path}.txt`)) {
    throw new SetupError(`There is a ${path}.txt, as Notepad names it, and no ${path}. Rename it to ${path}.`);
  }
  const text = readText(path);
  const values = parse(text);
  // The parser passes over a line that it cannot read.
  for (const [start, name] of text.matchAll(NAMES_A_SETTING)) {
    if (start.includes('=') || name in values) continue;
    throw new SetupError(`The line for ${name} in ${path} cannot be read. Write it as ${name}=value.`);
  }
  return values;
}

/** From the environment, and for what that leaves unset, from a `.env` file in the current folder. */
export function loadSettings(): Settings {
  // Into the environment, where the database's driver looks for PGPASSWORD and the like.
  for (const [name, value] of Object.entries(readEnvFile('.env'))) process.env[name] ??= value;
  return parseSettings(process.env);
}
