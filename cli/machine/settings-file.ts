// The site's settings are the operator's to edit. Setup only adds those that are missing.

import { packageFile } from '../../api/core/package.ts';
import { textOf, writeFile } from '../machine/own-files.ts';
import { readEnvFile } from '../settings/env-file.ts';

export const SETTINGS_FILE = '/etc/carrom/carrom.env';

/** Whether this is the Debian package's command. */
export const isPackaged = (): boolean => packageFile('.') === '/usr/lib/carrom-anytime';

/** Whether this command is about the site that "carrom setup" made. */
export const isMachineSite = (): boolean => process.env.CARROM_ENV_FILE === SETTINGS_FILE;

const HEADING = `# The site's settings. /usr/share/doc/carrom-anytime/env.example has the others.
# After a change, run "carrom setup". It keeps what is here.
`;

export type Values = Record<string, string>;

export const withoutEmpty = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value));

export const readValues = (): Values => withoutEmpty(readEnvFile(SETTINGS_FILE).values);

export function lineFor(name: string, value: string): string {
  const quote = /^[\w@:/.,?=+-]+$/.test(value) ? '' : (["'", '"', '`'].find((mark) => !value.includes(mark)) ?? '');
  return `${name}=${quote}${value}${quote}\n`;
}

export function addValues(values: Values): void {
  const present = readValues();
  const lines = Object.entries(values).flatMap(([name, value]) => (name in present ? [] : lineFor(name, value)));
  const text = textOf(SETTINGS_FILE) || HEADING;
  writeFile(SETTINGS_FILE, text.replace(/\n?$/, '\n') + lines.join(''), 'carrom');
}
