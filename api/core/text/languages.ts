import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Translation } from '../../../common/format-message.ts';

const FOLDERS = ['translations/', '../../../common/translations/'].map((path) => new URL(path, import.meta.url));

/** English has none: its messages stand in the source. */
export const TRANSLATIONS: Record<string, Translation> = { en: {} };
for (const folder of FOLDERS) {
  for (const file of readdirSync(folder)) {
    const translation = JSON.parse(new TextDecoder().decode(readFileSync(new URL(file, folder))));
    const language = basename(file, '.json');
    TRANSLATIONS[language] = { ...TRANSLATIONS[language], ...translation };
  }
}

export const LANGUAGES = Object.keys(TRANSLATIONS);

/** The language that we have for a BCP 47 tag, or English. */
export function nearestLanguage(tag: string | null | undefined): string {
  const wanted = tag ? new Intl.Locale(tag).language : 'en';
  return LANGUAGES.includes(wanted) ? wanted : 'en';
}

export function isLanguageTag(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length === 1;
  } catch {
    return false;
  }
}
