import { expect, test } from 'vitest';
import { createMatch } from './match.ts';
import { at, must } from './testing/scenes.ts';

const [QUEEN, WHITE, BLACK] = [at(0, 0, 0), at(1, 100, 0), at(10, -100, 0)];
const ALL = [QUEEN, WHITE, BLACK];
const COVERED = { state: 'covered', team: 0 };
const start = (change, rules = 'club') =>
  createMatch({ rules, seed: 1, position: { pieces: ALL, turn: 0, queen: { state: 'open' }, ...change } });

test('the first board starts at the position, already broken, with team 0 white and seat 0 its breaker', () => {
  const { match } = must(start({ pieces: [BLACK, WHITE, QUEEN], turn: 1, dues: [2, 0], points: [5, 23] }, 'icf'));
  expect(match).toMatchObject({ pieces: ALL, turn: 1, dues: [2, 0], points: [5, 23], seq: 0, white: 0, breaker: 0 });
  expect(match).toMatchObject({ broken: true, opened: [true, true] });
});

test('the match keeps its own copy, with no unknown field and no -0', () => {
  const { match } = must(
    start({ pieces: [{ id: -0, x: -0, y: 0, note: 'red' }, WHITE, BLACK], turn: -0, title: 'A cut' }),
  );
  expect(match.setup.position).toEqual({ pieces: ALL, turn: 0, queen: { state: 'open' } });
  expect(match.pieces[1]).not.toBe(WHITE);
});

test.each([
  ['pieces that overlap by 0.001', { pieces: [...ALL, { id: 2, x: 31 * 65536 - 65, y: 0 }] }, 'club'],
  ['a piece against two cushions', { pieces: [...ALL, at(2, 354.5, 0), at(3, 0, -354.5)] }, 'club'],
  ['a piece on the lip of a pocket', { pieces: [...ALL, at(2, 347.5, 324.99)] }, 'club'],
  ['dues that no play could lead to', { dues: [12, 12] }, 'boards'],
  ['one colour in freestyle', { pieces: [QUEEN, BLACK] }, 'freestyle'],
  ['the queen alone in practice', { pieces: [QUEEN] }, 'practice'],
])('%s can be played', (_, change, rules) => {
  expect(start(change, rules).ok).toBe(true);
});

test.each([
  ['pieces 0 and 2 overlap', { pieces: [...ALL, { id: 2, x: 31 * 65536 - 66, y: 0 }] }],
  ['piece 2 is off the board', { pieces: [...ALL, at(2, 0, -354.51)] }],
  ['piece 2 is over a pocket', { pieces: [...ALL, at(2, -347.5, 325)] }],
  ['piece 1 is repeated', { pieces: [...ALL, at(1, 0, 100)] }],
  ['an id from 0 to 18', { pieces: [...ALL, at(19, 0, 100)] }],
  ['whole numbers x and y', { pieces: [...ALL, { id: 2, x: 0.5, y: 9e6 }] }],
  ['the queen is covered but still on the board', { queen: COVERED }],
  ['the queen is open but not on the board', { pieces: [WHITE, BLACK] }],
  ['pending for the team not in turn', { pieces: [WHITE, BLACK], queen: { state: 'pending', team: 1 } }],
  ['with a team of 0 or 1', { pieces: [WHITE, BLACK], queen: { state: 'covered' } }],
  ['every black coin is gone', { pieces: [QUEEN, WHITE] }],
  ['every white coin is gone', { pieces: [BLACK], queen: COVERED }, 'icf'],
  ['no piece is left', { pieces: [], queen: COVERED }, 'practice'],
  ['no coin is left to cover the queen', { pieces: [QUEEN] }, 'freestyle'],
  [
    'the baseline is blocked',
    { pieces: [...ALL, ...[2, 3, 4, 5, 6, 7, 8].map((id) => at(id, 70 * (id - 5), -252.6))] },
  ],
  ['a seat from 0 to 1', { turn: 2 }],
  ['its dues must be', { dues: [-1, 0] }],
  ['its points must be', { points: [3] }],
])('a position is refused because "%s"', (cause, change, rules = 'club') => {
  expect(start(change, rules)).toEqual({
    ok: false,
    code: 'invalid_position',
    message: expect.stringContaining(cause),
  });
});
