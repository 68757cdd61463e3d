import { expect, test } from 'vitest';
import { pieceAt } from '../../../common/board/geometry.ts';
import { STANDARD, STRIKER, TABLES, traceOn } from '../../../shared-sim/internal.ts';
import { Animation } from './animation.ts';
import { guideFor } from './guide.ts';
import { turnsOf } from './spin.ts';

const { tournament } = TABLES;
const pot = (power) => ({
  table: tournament,
  pieces: [pieceAt(1, 260, 180)],
  side: 0,
  shot: { placement: 0, angle: 31_600, power },
});
const cut = (table) => ({ table, pieces: [pieceAt(1, 18, 0)], side: 0, shot: { placement: 0, angle: 0, power: 3000 } });
const scenesOf = (animation) =>
  Array.from({ length: Math.ceil(animation.duration * 60) }, (_, i) => animation.sceneAt(i / 60));

test('a cut coin turns as fast as the trace says, ever more slowly, and stops turning as it stops', () => {
  const { pieces, shot } = cut(tournament);
  const run = traceOn(tournament, pieces, 0, shot);
  const [{ tick, spins }] = run.contacts;
  const turns = turnsOf(run).get(1);
  const rateAt = (at) => ((turns[at + 1] - turns[at]) * 240 * 180) / Math.PI;
  expect(turns[tick]).toBe(0);
  expect(rateAt(tick + 1)).toBeCloseTo(spins[1]);
  expect(rateAt(tick + 60) / spins[1]).toBeLessThan(0.95);
  expect(Math.abs(rateAt(turns.length - 2) / spins[1])).toBeLessThan(0.1);
});

test('pieces are drawn turning on the tournament table, and on no other', () => {
  const turning = (table) =>
    new Set(
      scenesOf(new Animation(cut(table))).flatMap(({ figures }) =>
        figures.filter(({ turn }) => turn).map(({ id }) => id),
      ),
    );
  expect(turning(tournament)).toEqual(new Set([1, STRIKER]));
  expect(turning(STANDARD)).toEqual(new Set());
});

test.each([
  [3300, false],
  [10_000, true],
])('at power %d, whether the coin is seen and heard to come out is %s', (power, comesOut) => {
  const animation = new Animation(pot(power));
  const scenes = scenesOf(animation);
  expect(animation.impacts.some(({ kind }) => kind === 'escape')).toBe(comesOut);
  expect(scenes.some(({ ripples }) => ripples.some(({ missed }) => missed))).toBe(comesOut);
  expect(scenes.some(({ figures }) => figures.some(({ id, scale }) => id === 1 && scale > 1.2))).toBe(comesOut);
  expect(guideFor(pot(power), 'full').pots).toBe(!comesOut);
});

test('the guide shows the throw', () => {
  const headingOn = (table) => {
    const [from, to] = guideFor(cut(table), 'short').coin.points;
    return (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;
  };
  expect(headingOn(STANDARD) - headingOn(tournament)).toBeCloseTo(4, 1);
});
