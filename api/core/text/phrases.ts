import { namesOf, PHRASES, type Phrase } from '../../../common/phrases.ts';
import { LANGUAGES } from './languages.ts';
import { messages } from './messages.ts';

/** What a player said: one of their own `text` and the name of a set `phrase`. */
export type Words = { text: string | null; phrase?: string | null };

const phraseText = messages('phrase', PHRASES);

export function textOf({ text, phrase }: Words, language: string): string {
  return phrase ? phraseText(language)(phrase as Phrase) : (text ?? '');
}

/** The one of these phrases that a text is word for word, in any language. */
export function phraseIn<Name extends Phrase>(phrases: Record<Name, string>, text: string): Name | undefined {
  return namesOf(phrases).find((phrase) => LANGUAGES.some((language) => textOf({ text, phrase }, language) === text));
}
