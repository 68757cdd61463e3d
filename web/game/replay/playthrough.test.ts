import { expect, test } from 'vitest';
import { matchOf, playedByComputer, recordOf } from '../../testing/matches.ts';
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

test.each([
  [{ players: ['Asha', null] }, ['Asha', 'Player 2']],
  [{ players: [{ html: '<b>' }, '  '] }, ['Player 1', 'Player 2']],
  [{ players: 'Asha' }, ['Player 1', 'Player 2']],
  [{ players: ['a'.repeat(5000), 'Ben', 'extra'] }, ['a'.repeat(96), 'Ben']],
  [undefined, ['Player 1', 'Player 2']],
])('whatever a file says of its players, each seat gets a name (%#)', (meta, names) => {
  expect(namesIn({ ...record, meta })).toEqual(names);
});
