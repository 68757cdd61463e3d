import { graphemesOf } from '../../../common/graphemes.ts';

/** In a message, a question or an answer. */
export const MAX_CHARACTERS = 280;

/** As a reader would count them, and as the server does. */
export function countCharacters(written: string): number {
  return [...(Intl.Segmenter ? graphemesOf(written, new Intl.Segmenter()) : written)].length;
}
