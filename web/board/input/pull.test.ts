import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beforeLift, mayStartPull, powerOfPull } from './pull.ts';

const screen = { width: 320, height: 568 };
const middle = { x: 160, y: 284 };

test('on a 320 px screen, full power is reached before the edge from any start and in any direction', () => {
  const starts = fc.record({ x: fc.integer({ min: 0, max: 320 }), y: fc.integer({ min: 0, max: 568 }) });
  const property = fc.property(
    starts.filter((start) => mayStartPull(start, screen)),
    fc.integer({ min: 0, max: 359 }),
    (start, degrees) => {
      const [dx, dy] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
      let finger = start;
      while (Math.min(finger.x + dx, finger.y + dy, 320 - finger.x - dx, 568 - finger.y - dy) >= 2) {
        finger = { x: finger.x + dx, y: finger.y + dy };
      }
      expect(powerOfPull(start, finger, screen)).toBe(10000);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('power is nothing near the press, and then only rises', () => {
  const powers = Array.from({ length: 200 }, (_, length) => powerOfPull(middle, { x: 160, y: 284 + length }, screen));
  expect(powers.findIndex((power) => power > 0)).toBe(17);
  expect(powers.indexOf(10000)).toBe(150);
  expect(powers).toEqual([...powers].sort((a, b) => a - b));
});

test('no pull starts at the very edge of the screen', () => {
  expect(mayStartPull({ x: 8, y: 300 }, screen)).toBe(false);
  expect(mayStartPull({ x: 16, y: 300 }, screen)).toBe(true);
});

test('the roll of a lifting finger is ignored', () => {
  const rested = { x: 100, y: 100, time: 0 };
  expect(beforeLift([rested, { x: 103, y: 104, time: 480 }], 500)).toBe(rested);
});

test('a finger still pulling as it lifts, or one that moved and then rested, is taken where it is', () => {
  const rested = { x: 100, y: 100, time: 0 };
  const flicked = { x: 100, y: 140, time: 480 };
  const adjusted = { x: 102, y: 100, time: 300 };
  expect(beforeLift([rested, flicked], 500)).toBe(flicked);
  expect(beforeLift([rested, adjusted], 500)).toBe(adjusted);
});
