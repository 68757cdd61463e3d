// Who won and why, wherever a match's end is told.
import { type Memory, type Name, rivalOf } from '../memory.ts';
import { type Fact, isChallenged, matchOf, nameAt } from '../truth.ts';
import { type Check, type Disagreement, isInTouch, says } from './check.ts';

/** `loser` is a pattern for how the reader would see them named. */
const reasonsFor = (loser: string): Record<string, RegExp | undefined> => ({
  time: new RegExp(`${loser} ran out of time|${loser} had taken more`, 'i'),
  resigned: new RegExp(`${loser} resigned`),
  awarded: /awarded/,
  removed: new RegExp(`removed ${loser}`, 'i'),
  agreed: /call it off/,
  declined: /declined/,
  withdrawn: /withdrew/,
  expired: /expired/,
});

const NO_RESULT = /does not count|no result/;

export function* tellsEnding(
  where: string,
  shown: string[],
  match: Fact,
  reader: Name,
  { rulings }: Memory,
): Iterable<Disagreement> {
  const ruling = rulings.get(match.id);
  const { winner: seat = null, reason = match.cancellation?.reason ?? '' } = match.state.result ?? {};
  const winner = ruling?.winner ?? (seat === null ? null : nameAt(match, seat));
  const why = ruling?.how ?? reason;
  const rival = rivalOf(reader);
  const about = `${where}: who won${ruling ? `, when ${why}` : ''}`;
  yield* says(about, shown, /You w[io]n/, winner === reader);
  yield* says(about, shown, new RegExp(`You lost|${rival} (wins|won)`), winner === rival);
  const words = reasonsFor(winner === reader ? rival : `(You|${reader})`)[why];
  if (words) yield* says(`${where}: why, when ${why}`, shown, words);
  if (match.counted || ruling?.how === 'awarded') yield* says(`${where}: whether it counts`, shown, NO_RESULT, false);
}

export const result: Check = function* (sight) {
  const { screen, match, device, memory } = sight;
  if (!match || !isInTouch(sight)) return;
  if (match.endedAt) yield* tellsEnding('result', screen.ending, match, device.player, memory);
  else yield* says('result: of a match in play', screen.ending, /./, false);
};

export const resultSeen: Check = function* (sight) {
  const { match, device } = sight;
  if (!match?.endedAt || !isInTouch(sight)) return;
  const isUnread = match.unread[device.player]?.some((type) => type === 'ended' || type === 'cancelled');
  if (isUnread) yield { about: 'result: seen', expected: 'the server knows that it was seen', shown: 'it is unread' };
};

export const rematch: Check = function* (sight) {
  const { screen, match, device, truth } = sight;
  if (match?.status !== 'over' || !isInTouch(sight)) return;
  const next = matchOf(truth, match.rematchId);
  const isOffered = next !== undefined && isChallenged(next, device.player);
  yield* says('result: a rematch on offer', screen.all, /would like a rematch/, isOffered);
  const isUnderWay = next !== undefined && next.status !== 'cancelled' && !isOffered;
  yield* says('result: a rematch under way', screen.all, /Go to the rematch/, isUnderWay);
};
