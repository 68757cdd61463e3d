// dotenv reads the file. This finds the lines that it would read otherwise than their writer meant.
import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { accepts, SETTING_NAMES } from '../../api/core/settings.ts';
import { SetupError } from '../../api/core/setup-error.ts';

/** Ours, and those that the database's driver reads. The rest of the file is other programs' business. */
const READ_BY_US = [...SETTING_NAMES, 'PGHOST', 'PGPORT', 'PGUSER', 'PGPASSWORD', 'PGDATABASE'];
const NAMES_A_SETTING = new RegExp(`^[^#\\r\\n]*?\\b(${READ_BY_US.join('|')})\\b`, 'gm');
const LINE = /^[^\S\r\n]*(?:export +)?([^#=:\s][^#=:\r\n]*?)[ \t]*[=:](.*)$/gm;

export type EnvFile = {
  values: Record<string, string>;
  /** Every name as it was typed, with its value, even where dotenv cannot read the name. */
  typed: Record<string, string>;
};

function readText(path: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    if (!text.includes('\0')) return text;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    if (code === 'EACCES')
      throw new SetupError(`Cannot read ${path}: permission denied. Run this as its owner, or with sudo.`);
    if (code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new SetupError(`Cannot read ${path}: ${message}.`);
  }
  throw new SetupError(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
}

const valueIn = (written: string): string => parse(`VALUE=${written}`).VALUE ?? '';

/** A # with a space on each side starts a comment, unless only a number follows. So does one that cannot be in the value. */
function mayBeCutShort(name: string, written: string): boolean {
  if (!written.includes('#') || /^[^#]*\s#+(\s(?!\s*\d+\s*$)|$)/.test(written)) return false;
  return /^[^#]*[^#\s]#/.test(written) || accepts(name, written.trim());
}

/** The end of a sentence that starts with the line. It never quotes the value, which may be a secret. */
function faultIn(name: string, written: string): string | undefined {
  const value = valueIn(written);
  const quote = /^\s*(['"`]).*\1\s*(#.*)?$/.exec(written)?.[1];
  if (!quote && /^\s*['"`]/.test(written)) return 'has a quote that does not end where the value does';
  if (!quote && /^[“”‘’„].*[“”‘’]$/.test(value)) return 'has curly quotes. Use straight ones';
  if (!quote && mayBeCutShort(name, written)) {
    return 'has a # that would cut its value short. Put the value in single quotes. For a comment, put a space on each side of the #';
  }
  if (/[\r\n]/.test(value)) return 'has \\n or \\r in double quotes, where it means a line break. Use single quotes';
  if (quote !== "'" && /\$[({]/.test(value)) {
    return 'uses a variable or a command, which is not filled in. Write the value out, in single quotes if it has a $';
  }
  return undefined;
}

export function readEnvFile(path: string): EnvFile {
  if (!existsSync(path) && existsSync(`${path}.txt`)) {
    throw new SetupError(`There is a ${path}.txt, as Notepad names it, and no ${path}. Rename it to ${path}.`);
  }
  const text = readText(path);
  const values = parse(text);
  const refusal = (name: string, fault: string): SetupError =>
    new SetupError(`The line for ${name} in ${path} ${fault}.`);

  const typed: Record<string, string> = {};
  for (const [, name, written] of text.matchAll(LINE)) {
    const earlier = typed[name];
    typed[name] = valueIn(written);
    if (!READ_BY_US.includes(name)) continue;
    const fault = faultIn(name, written);
    if (fault) throw refusal(name, fault);
    if (earlier && earlier !== typed[name]) throw refusal(name, 'is there twice, with different values. Remove one');
  }
  // dotenv passes over a line that it cannot read.
  for (const [start, name] of text.matchAll(NAMES_A_SETTING)) {
    if (!start.includes('=') && !(name in values)) throw refusal(name, `cannot be read. Write it as ${name}=value`);
  }
  return { values, typed };
}
