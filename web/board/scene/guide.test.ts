import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance } from '../../../common/board/geometry.ts';
import { STANDARD, trace, UNIT } from '../../../shared-sim/internal.ts';
import { at, BREAK, LAST_COIN, POT, start, stepOf } from '../../testing/positions.ts';
import { Animation } from './animation.ts';
import { guideFor, openingOf, pathsOf } from './guide.ts';

const scattered = stepOf(start(), BREAK).after.pieces;

test('the ghost touches the coin that the real shot meets first, by one cushion at most', () => {
  const shots = fc.record({
    placement: fc.constant(0),
    angle: fc.integer({ min: -180000, max: 180000 }),
    power: fc.integer({ min: 1, max: 10000 }),
  });
  let ghosts = 0;
  const property = fc.property(shots, (shot) => {
    const guide = guideFor({ table: STANDARD, pieces: scattered, side: 0, shot }, 'full');
    const { contacts } = trace(scattered, 0, shot);
    const first = contacts.findIndex(({ kind }) => kind === 'piece');
    expect(guide?.coin?.id).toBe(first <= 1 ? contacts[first]?.pieces[1].id : undefined);
    const coin = scattered.find(({ id }) => id === guide?.coin?.id);
    if (!guide || !coin) return;
    ghosts++;
    expect(distance(guide.striker[guide.striker.length - 1], coin) / UNIT).toBeCloseTo(36, 1);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
  expect(ghosts).toBeGreaterThan(30);
});

test('a full guide shows a pot, a short one stops well before it, and none shows nothing', () => {
  const stroke = { table: STANDARD, pieces: LAST_COIN.pieces, side: 0, shot: POT } as const;
  expect(guideFor(stroke, 'full')).toMatchObject({ coin: { id: 1 }, pots: true });
  const short = guideFor(stroke, 'short');
  expect(short).toMatchObject({ coin: null, pots: false });
  expect(short && distance(short.striker[0], short.striker[1]) / UNIT).toBeCloseTo(260);
  expect(guideFor(stroke, 'off')).toBeNull();
});

test('a shot too weak to arrive shows no ghost', () => {
  const shot = { placement: 0, angle: 0, power: 100 };
  expect(guideFor({ table: STANDARD, pieces: [at(1, 0, 200)], side: 0, shot }, 'full')?.coin).toBeNull();
});

test('paths are drawn for the pieces that move, and no others', () => {
  expect(pathsOf({ table: STANDARD, pieces: LAST_COIN.pieces, side: 0, shot: POT }).map(({ id }) => id)).toEqual([
    1, 19,
  ]);
});

test('the guide and the animation follow the table that they are given, even straight after another', () => {
  const wide = { ...STANDARD, pocketRadius: 30 * UNIT, pocketCentre: 340 * UNIT };
  // The coin gets as far as the wide pocket's rim, and not the standard one's.
  const stroke = { pieces: [at(1, 310, 310)], side: 0, shot: { placement: 0, angle: 28860, power: 3050 } } as const;
  const pots = [STANDARD, wide, STANDARD].map((table) => guideFor({ ...stroke, table }, 'full')?.pots);
  expect(pots).toEqual([false, true, false]);
  const animation = new Animation({ ...stroke, table: wide });
  const { time } = animation.impacts.find(({ kind }) => kind === 'pocket');
  expect(animation.sceneAt(time + 0.1).ripples).toMatchObject([{ x: 340 * UNIT, y: 340 * UNIT }]);
});

test('the frame drawn before a shot is judged has the striker on its way, and no further than what it meets', () => {
  const [frame, resting] = [1 / 60, start()];
  const shots = fc.record({
    placement: fc.constant(0),
    angle: fc.integer({ min: -180000, max: 180000 }),
    power: fc.integer({ min: 1000, max: 10000 }),
  });
  const property = fc.property(shots, (shot) => {
    const opening = openingOf({ table: STANDARD, pieces: resting.pieces, side: 0, shot }, frame);
    const [from, met] = guideFor({ table: STANDARD, pieces: resting.pieces, side: 0, shot }, 'full')?.striker ?? [];
    const striker = opening[opening.length - 1];
    expect(opening.slice(0, -1)).toEqual(resting.pieces);
    expect(distance(from, striker)).toBeGreaterThan(UNIT);
    expect(distance(from, striker) + distance(striker, met)).toBeCloseTo(distance(from, met), -1);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});
