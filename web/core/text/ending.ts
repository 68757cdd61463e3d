import { hasWon, type MatchEnding } from '../../../common/ending.ts';
import { ENDING_TEXT, type SayEnding, wordEnding } from '../../../common/ending-text.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { messages } from './messages.ts';
import { filled, together } from './values.ts';

export const endingText = messages('ending', ENDING_TEXT);

const say: SayEnding = (key, about) => filled(endingText[key], about);

/** `names` are by seat. `seat` is the reader's, or null for someone looking on. */
export function endingInWords(
  ending: MatchEnding,
  names: string[],
  seat: number | null,
): { title: string; detail: string } {
  const who = seat !== null && ending.by.includes(seat) ? 'you' : 'other';
  const name = together(ending.by.map((at) => names[at]));
  const words = wordEnding(say, { ...ending, won: hasWon(seat ?? 0, ending) }, { who, name });
  if (seat !== null || ending.winner === null) return words;
  return {
    ...words,
    title: endingText.wonBy({ name: together(names.filter((_, at) => teamOf(at) === ending.winner)) }),
  };
}
