import { englishOf, type Messages, type Part, translationOf } from '../scripts/messages/catalogue.ts';

/** What a language says, by message id, for finding a control or expecting a sentence. */
export async function wordsOf(language: string, part: Part = 'web'): Promise<Messages> {
  return { ...(await englishOf(part)), ...translationOf(part, language) };
}
