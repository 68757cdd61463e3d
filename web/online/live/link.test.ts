import { signal } from '@preact/signals';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Timeline } from '../../game/session/timeline.ts';
import { NUDGE, start, stepOf } from '../../testing/positions.ts';
import { LiveLink } from './link.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function linked(present = [0, 1]) {
  const state = start();
  const server = { now: Date.parse('2030-01-01T00:00:00Z'), heard: [] };
  const clock = { deadline: '2030-01-01T00:00:20Z', shotClockSeconds: 30 };
  const view = signal({ seat: 0, players: [{}, {}], watchToken: null, state, ...clock });
  const timeline = new Timeline(state);
  const link = new LiveLink({ view, timeline, serverNow: () => server.now, send: (sent) => server.heard.push(sent) });
  link.hear({ type: 'presence', present });
  return { link, timeline, server, step: stepOf(state, NUDGE) };
}

const aimAt = (placement) => ({ seat: 0, placement, angle: 0, power: 0 });

test('a striker that moves in every frame is shared about 15 times a second, ending where it stops', () => {
  const { link, server } = linked();
  for (let frame = 1; frame <= 250; frame++) {
    link.shareAim(aimAt(frame));
    vi.advanceTimersByTime(8);
  }
  vi.runAllTimers();
  expect(server.heard.length).toBeGreaterThanOrEqual(29);
  expect(server.heard.length).toBeLessThanOrEqual(32);
  expect(server.heard.at(-1)).toEqual({ type: 'aim', seq: 0, placement: 250, pull: null });
});

test('no aim is sent to an empty room, and whoever comes in gets the latest', () => {
  const { link, server } = linked([0]);
  link.shareAim(aimAt(7));
  expect(server.heard).toEqual([]);
  link.hear({ type: 'presence', present: [0, 1] });
  expect(server.heard).toMatchObject([{ placement: 7 }]);
});

test('an aim waits for the shot before it to finish, and goes when its player does', () => {
  const { link, timeline, step } = linked();
  timeline.push(step);
  link.hear({ type: 'aim', seat: 1, seq: 1, placement: 5, pull: { angle: 6, power: 7 } });
  expect(link.aim.value).toBeNull();
  timeline.finish(step);
  expect(link.aim.value).toEqual({ seat: 1, placement: 5, angle: 6, power: 7 });
  link.hear({ type: 'presence', present: [0] });
  expect(link.aim.value).toBeNull();
});

test('nobody is called here or away while we are cut off', () => {
  const { link } = linked([0]);
  expect([link.presenceOf(0), link.presenceOf(1)]).toEqual(['here', 'away']);
  link.connection.value = 'offline';
  expect([link.presenceOf(0), link.presenceOf(1)]).toEqual([undefined, undefined]);
});

test("the clock follows the server's through a sleep, and stops for a shot that is not yet confirmed", () => {
  const { link, server, timeline, step } = linked();
  const left = () => link.clock.value.deadline - performance.now();
  expect(left()).toBe(20_000);
  server.now += 15_000;
  expect(left()).toBe(5000);
  timeline.push(step);
  expect(link.clock.value).toBeNull();
});
