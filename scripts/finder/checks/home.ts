// Home, and the list of all matches.
import { matchAt } from '../device.ts';
import { type Fact, isChallenged, isTurnOf, matchOf } from '../truth.ts';
import { type Check, counts, isInTouch, type Sight, says, spans, sumOf } from './check.ts';
import { tellsEnding } from './ending.ts';

const WAITS_ON_READER = /Your (turn|break)|Challenges you/;
const MORE_MATCHES = /(\d+) more match/g;

function rowsIn(sight: Sight): [string, Fact][] {
  const { screen, truth } = sight;
  if (!isInTouch(sight)) return [];
  return screen.rows.map((row, index) => [row, matchOf(truth, matchAt(screen.links[index])) as Fact]);
}

export const rowTurn: Check = function* (sight) {
  const { player } = sight.device;
  for (const [row, match] of rowsIn(sight)) {
    yield* says('list: whose turn', [row], /Your (turn|break)/, isTurnOf(match, player));
    yield* says('list: a challenge', [row], /Challenges you/, isChallenged(match, player));
  }
};

export const rowTime: Check = function* (sight) {
  for (const [row, { deadline }] of rowsIn(sight)) {
    const shown = /\d+ \w+ left/.exec(row)?.[0];
    if (deadline) yield* spans('list: time left', shown ?? '', Date.parse(deadline) - sight.truth.now);
    else yield* says('list: time left, with no limit', [shown ?? ''], /./, false);
  }
};

export const rowEnding: Check = function* (sight) {
  const { device, memory } = sight;
  for (const [row, match] of rowsIn(sight)) {
    if (match.endedAt) yield* tellsEnding('list', [row], match, device.player, memory);
  }
};

export const nothingLeftOut: Check = function* (sight) {
  const { screen, truth, device } = sight;
  if (screen.path !== '/' || !isInTouch(sight)) return;
  const { rows } = screen;
  const read = rows.filter((row) => WAITS_ON_READER.test(row)).length + sumOf(rows, /(\d+) waiting for you/g);
  const waiting = truth.matches.filter((match) => isTurnOf(match, device.player) || isChallenged(match, device.player));
  yield* counts('Home: how many matches wait on the player', rows, read, waiting.length);
};

export const nothingLeftOutOffline: Check = function* ({ screen: { path, rows }, device }) {
  if (path !== '/' || device.signal !== 'none') return;
  const read = rows.length + sumOf(rows, MORE_MATCHES);
  const known = device.boards.size;
  yield* counts('Home: the matches that were opened, offline', rows, Math.min(read, known), known);
};

export const daily: Check = function* ({ screen, stored }) {
  if (screen.path !== '/' || !stored) return;
  const { score, streak } = stored.daily;
  yield* counts('Home: today’s score', screen.daily, sumOf(screen.daily, /Cleared in (\d+)/g), score ?? 0);
  yield* counts('Home: the streak', screen.daily, sumOf(screen.daily, /(\d+) days in a row/g), streak > 1 ? streak : 0);
};
