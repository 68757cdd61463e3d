// Which language this device shows, and fetching it.

import type { Translation } from '../../common/format-message.ts';
import { storedSignal } from './storage/store.ts';
import { language, speak } from './text/messages.ts';
import { shellText } from './text/shell.ts';

type Files = Record<string, () => Promise<Translation>>;

/** Home has no use for most of a translation, so the build splits it. */
const FIRST: Files = {
  ...import.meta.glob<Translation>('./text/translations/*.json', { import: 'default', query: '?first' }),
  ...import.meta.glob<Translation>('../../common/translations/*.json', { import: 'default' }),
};
const REST: Files = import.meta.glob<Translation>('./text/translations/*.json', { import: 'default', query: '?rest' });
const languageOf = (path: string): string => path.replace(/^.*\/|\.json$/g, '');

export const LANGUAGES = ['en', ...new Set(Object.keys(REST).map(languageOf))];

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

const translation: Translation = {};

async function fetchFrom(tag: string, files: Files): Promise<void> {
  const loading = Object.entries(files).flatMap(([path, load]) => (languageOf(path) === tag ? load() : []));
  Object.assign(translation, ...(await Promise.all(loading)));
}

/** English stands in for what cannot be fetched. */
export async function loadLanguage(): Promise<void> {
  const tag = wantedLanguage();
  const parts = location.pathname === '/' ? [FIRST] : [FIRST, REST];
  const [first] = await Promise.allSettled(parts.map((files) => fetchFrom(tag, files)));
  if (first.status === 'fulfilled') speak(tag, translation);
  Object.assign(document.documentElement, { lang: language(), dir: shellText.direction });
}

/** For any screen but Home, before its script runs. */
export const loadRestOfLanguage = (): Promise<void> => fetchFrom(language(), REST).catch(() => {});
