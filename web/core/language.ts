// Which language this device shows, and fetching it.

import type { Translation } from '../../common/format-message.ts';
import { storedSignal } from './storage/store.ts';
import { language, speak } from './text/messages.ts';
import { shellText } from './text/shell.ts';

const FILES = import.meta.glob<Translation>(['./text/translations/*.json', '../../common/translations/*.json'], {
  import: 'default',
});
const languageOf = (path: string): string => path.replace(/^.*\/|\.json$/g, '');

export const LANGUAGES = ['en', ...new Set(Object.keys(FILES).map(languageOf))];

/** Null until the player picks one. */
export const chosenLanguage = storedSignal<string | null>({
  key: 'preference:language',
  version: 1,
  revive: (value) => LANGUAGES.find((tag) => tag === value) ?? null,
});

/** `?lang=` is for a host app's frame, and for a browser that saves nothing. */
function wantedLanguage(): string {
  const wishes = [new URLSearchParams(location.search).get('lang'), chosenLanguage.peek(), ...navigator.languages];
  return wishes.map((tag) => tag?.split('-')[0].toLowerCase()).find((tag) => tag && LANGUAGES.includes(tag)) ?? 'en';
}

/** English stands in for a language that cannot be fetched. */
export async function loadLanguage(): Promise<void> {
  const tag = wantedLanguage();
  const loading = Object.entries(FILES).flatMap(([path, load]) => (languageOf(path) === tag ? load() : []));
  const parts = await Promise.all(loading).catch(() => []);
  if (parts.length > 0) speak(tag, Object.assign({}, ...parts));
  Object.assign(document.documentElement, { lang: language(), dir: shellText.direction });
}
