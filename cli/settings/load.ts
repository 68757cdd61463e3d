import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseSettings, type Settings } from '../../api/core/settings.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { type EnvFile, readEnvFile } from './env-file.ts';
import { isSpeltAlike, settingMeantBy } from './near-miss.ts';

type Environment = Record<string, string | undefined>;

/** A look-alike that is another program's cannot always be removed, so saying what ours is lets it stay. */
function* nearMisses(environment: Environment, path: string, { typed, values }: EnvFile): Generator<string> {
  const isSet = (setting: string): boolean => Boolean(environment[setting]?.trim() || values[setting]);
  for (const [name, value] of Object.entries(typed)) {
    const meant = settingMeantBy(name, value);
    if (!meant || values[meant] === value) continue;
    const start = `${name} in ${path} is not a setting. Did you mean ${meant}?`;
    if (isSpeltAlike(name, meant)) yield start;
    else if (!isSet(meant)) yield `${start} If it is another program's, set ${meant} as well.`;
  }
  for (const [name, value = ''] of Object.entries(environment)) {
    const meant = settingMeantBy(name, value);
    if (!meant || isSet(meant) || meant in values) continue;
    yield `${name} in the environment is not a setting. Did you mean ${meant}? If it is another program's, add the line ${meant}= to ${path}.`;
  }
}

/** A site in a folder that is really named ~ must not be passed over for a new one. */
function requireNoneUnderTilde(written = '', { DATABASE_URL, DATA_DIR }: Settings): void {
  if (DATABASE_URL || !written.startsWith('~') || !existsSync(join(written, 'postgres'))) return;
  throw new SetupError(
    `DATA_DIR means ${DATA_DIR}, but there is a database in ${resolve(written)}. Move that folder to ${DATA_DIR}, or set DATA_DIR to its whole path.`,
  );
}

/**
 * From the environment, and for what that leaves unset or empty, from a `.env` file in the current folder.
 * The Debian package names its site's file instead.
 */
export function loadSettings(
  environment: Environment = process.env,
  path = environment.CARROM_ENV_FILE ?? '.env',
): Settings {
  const file = readEnvFile(path);
  const misses = [...nearMisses(environment, path, file)];
  if (misses.length > 0) throw new SetupError(misses.join('\n'));
  // Into the environment, where the database's driver looks for PGPASSWORD and the like.
  for (const [name, value] of Object.entries(file.values)) if (!environment[name]?.trim()) environment[name] = value;
  const settings = parseSettings(environment);
  requireNoneUnderTilde(environment.DATA_DIR?.trim(), settings);
  return settings;
}
