// The set phrases. They are stored by name, so that each reader gets them in their own language.
import { LANGUAGES } from '../../core/text/languages.ts';
import { messages } from '../../core/text/messages.ts';

const PHRASES = {
  hello: 'Hello!',
  luck: 'Good luck!',
  shot: 'Nice shot!',
  unlucky: 'Unlucky!',
  thanks: 'Thank you!',
  wait: 'One moment, please.',
  game: 'Good game!',
  again: 'Another match?',
} as const;

export type Phrase = keyof typeof PHRASES;

export const PHRASE_NAMES = Object.keys(PHRASES) as [Phrase, ...Phrase[]];

export const phraseText = messages('phrase', PHRASES);

/** The phrase that a text is word for word, in any language. */
export function phraseIn(text: string): Phrase | undefined {
  return PHRASE_NAMES.find((phrase) => LANGUAGES.some((language) => phraseText(language)(phrase) === text));
}
