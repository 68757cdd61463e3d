// Setup replaces a file only if it is as Debian installed it, or as setup last wrote it.
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { run } from '../machine/system.ts';

const HEADING = '# Written by "carrom setup", which leaves it alone once it is edited.';

/** `edited` is one of ours that has been changed since, and `foreign` was never ours. */
export type Author = 'nobody' | 'setup' | 'edited' | 'foreign';

const md5 = (text: string): string => createHash('md5').update(text).digest('hex');

export const signed = (text: string): string => `${HEADING} ${md5(text)}\n${text}`;
export const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** `stock` is dpkg's list of a package's files and their checksums. */
export function authorOf(text: string, stock = ''): Author {
  if (text === '' || stock.includes(md5(text))) return 'nobody';
  if (!text.includes(HEADING)) return 'foreign';
  return text === signed(text.slice(text.indexOf('\n') + 1)) ? 'setup' : 'edited';
}

export const stockOf = (debianPackage: string): string => run(['dpkg-query', '--status', debianPackage]);

/** Whole or not at all. With a group, only root and that group can read it. */
export function writeFile(path: string, text: string, group?: string): void {
  const partial = `${path}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(partial, text, { mode: 0o600, flush: true });
  if (group) run(['chgrp', group, partial]);
  chmodSync(partial, group ? 0o640 : 0o644);
  renameSync(partial, path);
}

/** Returns whether it changed. */
export function writeOwn(
  path: string,
  text: string,
  { group, stock }: { group?: string; stock?: string } = {},
): boolean {
  const present = textOf(path);
  if (present === signed(text)) return false;
  const isFree = ['nobody', 'setup'].includes(authorOf(present, stock));
  if (isFree) writeFile(path, signed(text), group);
  else console.log(`${path} has been edited, so it was left as it is.`);
  return isFree;
}
