// Every message that the app and the server can say, in English and as each language has it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../../api/core/package.ts';
import { ENDING_TEXT } from '../../common/ending-text.ts';
import { PHRASES } from '../../common/phrases.ts';

export type Messages = Record<string, string>;

export const PARTS = ['web', 'api', 'common'] as const;
export type Part = (typeof PARTS)[number];

const folderOf = (part: Part): string =>
  packageFile(part === 'common' ? 'common/translations' : `${part}/core/text/translations`);
export const fileOf = (part: Part, language: string): string => `${folderOf(part)}/${language}.json`;

const load = (path: string): Promise<{ english: Messages }> => import(pathToFileURL(packageFile(path)).href);

/** The app and the server both say these. */
const COMMON: Messages = Object.fromEntries(
  Object.entries({ phrase: PHRASES, ending: ENDING_TEXT }).flatMap(([group, texts]) =>
    Object.entries(texts).map(([name, text]) => [`${group}.${name}`, text]),
  ),
);

/** A message is known once the file that declares it has been loaded. */
export async function englishOf(part: Part): Promise<Messages> {
  if (part === 'common') return COMMON;
  const sources = readdirSync(packageFile(part), { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .map((path) => `${part}/${path}`)
    .sort();
  for (const path of sources) {
    if (/\bmessages\(\s*'/.test(readFileSync(packageFile(path), 'utf8'))) await load(path);
  }
  const { english } = await load(`${part}/core/text/messages.ts`);
  return Object.fromEntries(Object.entries(english).filter(([id]) => !(id in COMMON)));
}

/** Those that any part has a file for. */
export function languages(): string[] {
  const files = PARTS.map(folderOf).flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []));
  return [...new Set(files.map((name) => name.replace(/\.json$/, '')))];
}

export function translationOf(part: Part, language: string): Messages {
  const file = fileOf(part, language);
  return existsSync(file) ? JSON.parse(new TextDecoder().decode(readFileSync(file))) : {};
}
