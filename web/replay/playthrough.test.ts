import { expect, test } from 'vitest';
import {
  matchOf,
  ONE_SHOT_FROM_A_WIN,
  playedByComputer,
  playOut,
  recordOf,
  shotIn,
  WINNING_SHOT,
} from '../testing/matches.ts';
import { piecesAfter } from './pictures.ts';
import { playThrough } from './playthrough.ts';
import { namesIn } from './record-file.ts';

const start = matchOf();
const record = recordOf(start, playedByComputer(start, 6));

test('an altered shot is named, and everything before it is kept', () => {
  const actions = record.actions.map((action, index) => (index === 3 ? { ...action, angle: 90000 } : action));
  const played = playThrough({ ...record, actions });
  expect(played.steps).toHaveLength(3);
  expect(played.fault).toMatchObject({ code: 'hash_mismatch', action: 4 });
});

test('a record with no match to start from fails as a whole', () => {
  expect(playThrough({ ...record, version: 2 })).toMatchObject({ ok: false, code: 'unknown_version' });
});

test('the last shot of a board leaves its own picture, not the next rack', () => {
  const almost = matchOf({ position: ONE_SHOT_FROM_A_WIN });
  const [step] = playOut(almost, (match) => (match.seq === 0 ? shotIn(match, WINNING_SHOT) : null));
  expect(step.after.pieces).toHaveLength(19);
  expect(piecesAfter(step).map(({ id }) => id)).toEqual([10, 11]);
});

test.each([
  [{ names: ['Asha', null] }, ['Asha', 'Player 2']],
  [{ names: [{ html: '<b>' }, '  '] }, ['Player 1', 'Player 2']],
  [{ names: 'Asha' }, ['Player 1', 'Player 2']],
  [{ names: ['a'.repeat(5000), 'Ben', 'extra'] }, ['a'.repeat(96), 'Ben']],
  [undefined, ['Player 1', 'Player 2']],
])('whatever a file says of its players, each seat gets a name (%#)', (meta, names) => {
  expect(namesIn({ ...record, meta })).toEqual(names);
});
