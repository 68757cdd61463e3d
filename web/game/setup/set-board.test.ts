import { expect, test } from 'vitest';
import { pieceAt } from '../../../common/board/geometry.ts';
import { applyAction, createMatch } from '../../../shared-sim/index.ts';
import { playWholeMatch } from '../../../shared-sim/match/testing/player.ts';
import { must } from '../../../shared-sim/match/testing/scenes.ts';
import { boardFrom, codeOf, EMPTY_BOARD, gameOn, MAX_NOTE_LENGTH, practiceOn, readCode } from './set-board.ts';

const board = {
  table: 'family',
  pieces: [pieceAt(1, 10.5, -20), pieceAt(10, -300, 0)],
  turn: 1,
  queen: 'pending',
  note: 'आशा: "soft" <b>🎯',
  target: 3,
};
const code = codeOf(board);

test('a link that has been sent still opens', () => {
  expect(
    readCode(
      '03jWzEsImZhbWlseSIsMSwicGVuZGluZyIsMywi4KSG4KS24KS-OiBcInNvZnRcIiA8Yj7wn46vIixbWzEsNjg4MTI4LC0xMzEwNzIwXSxbMTAsLTE5NjYwODAwLDBdXV0y6apzm',
    ),
  ).toEqual(board);
});

test('the fullest board fits in a link of letters, digits, - and _', () => {
  const pieces = Array.from({ length: 19 }, (_, id) => pieceAt(id, -300.123, -300.123));
  const full = { ...board, pieces, note: '\u0001'.repeat(MAX_NOTE_LENGTH) };
  expect(codeOf(full)).toMatch(/^[\w-]+[a-z0-9]$/);
  expect(readCode(codeOf(full))).toEqual(full);
});

test('a link cut at any point is said to be cut short, and one changed at any point is refused', () => {
  const cuts = Array.from({ length: code.length - 1 }, (_, i) => readCode(code.slice(0, i + 1)));
  expect(new Set(cuts)).toEqual(new Set(['cutShort']));
  const changes = [...code].map((letter, i) =>
    readCode(code.slice(0, i) + (letter === 'a' ? 'b' : 'a') + code.slice(i + 1)),
  );
  expect(new Set(changes.slice(3))).toEqual(new Set(['altered']));
  expect(changes.slice(0, 3).filter((read) => typeof read !== 'string')).toEqual([]);
});

test.each([
  [{ note: 'x'.repeat(MAX_NOTE_LENGTH + 1) }, 'tooLong'],
  [{ note: 'x'.repeat(5000) }, 'tooLong'],
  [{ table: 'snooker' }, 'altered'],
  [{ target: -1 }, 'altered'],
  [{ note: {} }, 'altered'],
  [{ pieces: [{ id: 19, x: 0, y: 0 }] }, 'altered'],
  [{ pieces: [{ id: 1, x: 0.5, y: 0 }] }, 'altered'],
  [{ pieces: [pieceAt(1, 0, 0), pieceAt(1, 50, 0)] }, 'altered'],
])('a well-formed link to %j is %s', (change, fault) => {
  expect(readCode(codeOf({ ...EMPTY_BOARD, ...change }))).toBe(fault);
});

test.each([
  { rules: 'boards', format: 'one-board', table: 'tournament', coins: [3, 3] },
  { rules: 'icf', format: 'best-of-three', seats: 4, coins: [5, 5] },
])('every position of %j plays the same shot the same way from the editor', (setup) => {
  const shots = playWholeMatch({ ...setup, seed: 5 }).filter(({ action }) => action.type === 'shot');
  expect(shots.length).toBeGreaterThan(10);
  for (const { before, action, outcome } of shots) {
    const opened = readCode(codeOf(boardFrom(before)));
    for (const way of [gameOn, practiceOn]) {
      const { match } = must(createMatch({ ...way(opened), seed: 0 }));
      expect(must(applyAction(match, { ...action, seat: match.turn })).outcome.pocketed).toEqual(outcome.pocketed);
    }
  }
});
