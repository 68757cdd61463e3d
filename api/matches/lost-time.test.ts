import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../core/clock.ts';
import { deadlineFromStore, deadlineToStore, NO_LOST_TIME, withOutage } from './lost-time.ts';

const KEPT = { anytime: DAY, live: 90 * SECOND };
const spell = fc.oneof(fc.nat(100 * SECOND), fc.nat(3 * DAY));
const history = (maxLength) => fc.array(fc.record({ up: spell, down: spell, turn: spell }), { maxLength, size: 'max' });
const pace = fc.constantFrom('anytime', 'live');

/** Starts a turn before each outage. `wanted` is what rewriting every deadline each time would give. */
function live(events, pace, check) {
  let [now, lost, turns] = [0, NO_LOST_TIME, []];
  for (const { up, down, turn } of events) {
    turns.push({ stored: deadlineToStore(new Date(now + turn), pace, lost), wanted: now + turn });
    now += up;
    turns = turns.filter(({ wanted }) => wanted > now);
    for (const each of turns) each.wanted = Math.max(each.wanted, now + down + Math.min(each.wanted - now, KEPT[pace]));
    now += down;
    lost = withOutage(lost, now, down, KEPT.live);
    for (const { stored, wanted } of turns) {
      const falls = deadlineFromStore(stored, pace, lost).getTime();
      check(falls, wanted, now);
      const isDueAt = (time) => stored <= deadlineToStore(new Date(time), pace, lost);
      expect([isDueAt(falls - 1), isDueAt(falls)]).toEqual([false, true]);
    }
  }
  return lost;
}

test('after any outages a turn has what it had, up to a day, and is found due exactly then', () => {
  const exact = (falls, wanted) => expect(falls).toBe(wanted);
  fc.assert(
    fc.property(history(12), pace, (events, pace) => void live(events, pace, exact)),
    { seed: 1 },
  );
});

test('a server that keeps falling over has a short list, and no turn loses by that or gets more than a day', () => {
  const events = Array.from({ length: 60 }, (_, index) => ({ up: HOUR / 6, down: HOUR / 3, turn: index * HOUR }));
  const lost = live(events, 'anytime', (falls, wanted, now) => {
    expect(falls).toBeGreaterThanOrEqual(wanted);
    expect(falls).toBeLessThanOrEqual(Math.max(wanted, now + DAY));
  });
  expect(lost.outages).toHaveLength(16);
  expect(withOutage(lost, 10 * DAY, HOUR, KEPT.live).outages).toHaveLength(1);
});
