import { expect, test } from 'vitest';
import { STANDARD, trace } from '../../../shared-sim/internal.ts';
import { at } from '../../testing/positions.ts';
import { bearingsOf } from './bearings.ts';

const pieces = [at(1, 200, 100), at(10, -150, -300)];

test("bearings run from left to right, in the shooter's own terms", () => {
  expect(bearingsOf(STANDARD, pieces, 2, 0)).toMatchObject([
    { id: 1, range: 252, pocket: { far: false, left: true } },
    { id: 10, range: 573, pocket: { far: true, left: false, range: 203 } },
  ]);
});

test.each([0, 1, 2, 3] as const)('from side %i, a shot along a bearing hits that coin', (side) => {
  for (const { id, angle } of bearingsOf(STANDARD, pieces, side, 3000)) {
    expect(trace(pieces, side, { placement: 3000, angle, power: 6000 }).contacts[0].pieces[1].id).toBe(id);
  }
});
