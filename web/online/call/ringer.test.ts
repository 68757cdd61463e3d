import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Ringer } from './ringer.ts';
import { ANNOUNCE_MS } from './signals.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Who is ringing seat 0 after each of these signals. */
function callersAfter(...signals) {
  const ringer = new Ringer(() => 0);
  return signals.map((heard) => {
    if (heard === 'silence') ringer.silence();
    else if (typeof heard === 'number') vi.advanceTimersByTime(heard);
    else ringer.hear(heard[0], { kind: heard[1] });
    return ringer.callers.value.join();
  });
}

test('it rings until the caller hangs up, or is no longer heard', () => {
  expect(callersAfter([1, 'in'], [1, 'out'])).toEqual(['1', '']);
  expect(callersAfter([1, 'in'], 2 * ANNOUNCE_MS, 2 * ANNOUNCE_MS)).toEqual(['1', '1', '']);
});

test('a declined call stays quiet, whoever joins it, and the next one rings', () => {
  const signals = [[1, 'in'], 'silence', [1, 'in'], [2, 'in'], [1, 'out'], [2, 'out'], [1, 'in']];
  expect(callersAfter(...signals)).toEqual(['1', '', '', '', '', '', '1']);
});

test("it stops when another of the player's pages answers or declines", () => {
  expect(callersAfter([1, 'in'], [0, 'in'], [0, 'out'])).toEqual(['1', '', '']);
  expect(callersAfter([1, 'in'], [0, 'decline'], [1, 'in'])).toEqual(['1', '', '']);
});
