import { expect, test } from 'vitest';
import { chooseAction, createMatch, STRIKER, sideOf, TABLE_NAMES, TABLES, takeStep } from '../shared-sim/internal.ts';
import { stillOf } from './board/still.ts';
import { codeOfShot, potsOf, readShotCode } from './shot-code.ts';

/** Every shot of a board of doubles on each table, so from all four sides. */
const shots = TABLE_NAMES.flatMap((table) => {
  const played = [];
  for (
    let { match } = createMatch({ rules: 'boards', format: 'one-board', seats: 4, seed: 7, table });
    !match.result;
  ) {
    const action = chooseAction(match, 'medium', match.seq);
    const { seat, type, ...shot } = action;
    const stroke = { table: TABLES[table], pieces: match.pieces, side: sideOf(seat, 4), shot };
    played.push({ stroke, own: 'any', kind: match.seq % 2 ? 'slam' : null, language: 'ta' });
    match = takeStep(match, action).step.after;
  }
  return played;
});

test('a code gives back its exact shot, in under 200 letters and digits', () => {
  for (const shot of shots) {
    expect(codeOfShot(shot)).toMatch(/^[a-z\d]{20,199}$/i);
    expect(readShotCode(codeOfShot(shot))).toEqual(shot);
  }
});

test('a code that has been sent keeps its meaning', () => {
  const stroke = {
    table: TABLES.family,
    pieces: [{ id: 10, x: 5, y: -7 }],
    side: 2,
    shot: { placement: 1, angle: -2, power: 3 },
  };
  expect(codeOfShot({ stroke, own: 'black', kind: 'double', language: 'hi' })).toMatchInlineSnapshot(
    `"14yRVZ2HJ9LBS857sC9n9XscCqCr2c"`,
  );
});

test('a code that is cut or changed anywhere, or holds what cannot be played, is refused', () => {
  const code = codeOfShot(shots[3]);
  for (const [at, letter] of [...code].entries()) {
    expect(readShotCode(code.slice(0, at))).toBeNull();
    expect(readShotCode(code.slice(0, at) + (letter === 'x' ? 'y' : 'x') + code.slice(at + 1))).toBeNull();
  }
  const { stroke } = shots[3];
  const heaped = stroke.pieces.map(({ id }) => ({ id, x: 0, y: 0 }));
  expect(readShotCode(codeOfShot({ ...shots[3], stroke: { ...stroke, pieces: heaped } }))).toBeNull();
  expect(readShotCode(`1${'z'.repeat(50_000)}`)).toBeNull();
});

test("a shot's picture has the striker, each pot with its way to the pocket, and hardly anything else", () => {
  for (const { stroke } of shots) {
    const { pots } = potsOf(stroke, 'any');
    const { figures, paths } = stillOf(stroke, pots);
    expect(figures.map(({ id }) => id)).toEqual(expect.arrayContaining([STRIKER, ...pots]));
    expect(figures.length).toBeLessThanOrEqual(Math.max(4, pots.length + 2));
    for (const { points } of paths.filter(({ id }) => pots.includes(id))) {
      const { x, y } = points.at(-1);
      expect(Math.min(Math.abs(x), Math.abs(y))).toBeGreaterThan(0.8 * stroke.table.pocketCentre);
    }
  }
});
