import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { limit } from '../limits.ts';
import { Turns } from './turns.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each piece of work takes `ms` of the faked clock, and is listed as it starts. */
function node(countsTime = true) {
  const turns = new Turns(countsTime, Date.now);
  const started = [];
  const send = (caller, { ms = 10, manner = 'ordinary' } = {}) =>
    turns.run(caller, manner, (waited) => {
      started.push({ caller, at: Date.now() });
      return new Promise((resolve) => setTimeout(resolve, ms, waited));
    });
  const burst = (count, caller, options) => Array.from({ length: count }, () => send(caller, options));
  return { send, burst, started };
}

async function finished(sent) {
  await vi.runAllTimersAsync();
  return Promise.all(sent);
}

test("a page's few requests start at once, and so does anyone else's in the middle of a burst", async () => {
  const { send, burst, started } = node();
  const sent = burst(100, 'greedy');
  expect(started).toHaveLength(limit.requestsAtOnce);
  await vi.advanceTimersByTimeAsync(100);
  expect(await finished(burst(limit.requestsAtOnce, 'page'))).not.toContain(true);
  expect((await finished(sent)).filter((waited) => waited)).toHaveLength(100 - limit.requestsAtOnce);
  expect(await finished([send('page')])).toEqual([false]);
});

test('bursts are served in a circle, and together take a third of the time while anyone else is about', async () => {
  const { send, burst, started } = node();
  await finished([...burst(46, 'a'), ...burst(26, 'b'), send('bystander', { ms: 11 })]);
  const inLane = started.slice(2 * limit.requestsAtOnce + 1);
  expect(inLane.map(({ caller }) => caller).join('')).toBe('ab'.repeat(20) + 'a'.repeat(20));
  expect(inLane[50].at - inLane[10].at).toBeGreaterThanOrEqual(40 * 30);
});

test("the lane is shared by time, so a page's many small requests wait for only one of another's long ones", async () => {
  const { burst, started } = node();
  await finished([...burst(10, 'heavy', { ms: 200, manner: 'patient' }), ...burst(30, 'page', { ms: 3 })]);
  const inLane = started.slice(limit.requestsAtOnce).map(({ caller }) => caller);
  expect(inLane.lastIndexOf('page')).toBe(30 - limit.requestsAtOnce);
});

test('a shot waits for nothing else of its caller, but for their other shots', async () => {
  const { burst, started } = node();
  const stuck = burst(limit.requestsAtOnce + 1, 'asha', { ms: 60_000 });
  const shots = burst(limit.requestsAtOnce + 1, 'asha', { manner: 'urgent' });
  await vi.advanceTimersByTimeAsync(100);
  expect(started).toHaveLength(limit.requestsAtOnce + shots.length);
  expect((await finished(shots)).indexOf(true)).toBe(limit.requestsAtOnce);
  await finished(stuck);
});

test("of heavy work only the first starts at once, and its caller's page waits for none of it", async () => {
  const { burst } = node();
  const sent = [...burst(1, 'asha'), ...burst(4, 'asha', { manner: 'heavy' }), ...burst(2, 'asha')];
  expect(await finished(sent)).toEqual([false, false, true, true, true, false, false]);
});

test.for([
  ['ordinary', false],
  ['urgent', true],
])("heavy work rests for its own caller's shots, and not for their page: %s", async ([manner, rests]) => {
  const { send, burst, started } = node();
  await finished([...burst(8, 'asha', { manner: 'heavy' }), send('asha', { manner, ms: 11 })]);
  expect(started.at(-1).at - started[0].at > 8 * 12).toBe(rests);
});

test.for(['ordinary', 'heavy'])("a caller's own page does not hide who else is about: %s", async (manner) => {
  const { send, burst, started } = node(false);
  await finished([send('ben', { manner: 'urgent' })]);
  await finished([send('asha'), ...burst(26, 'asha', { manner })]);
  expect(started.at(-1).at - started.at(-11).at).toBeGreaterThanOrEqual(10 * 30);
});

test('with nobody else about, a burst has no rests', async () => {
  const { burst, started } = node();
  await finished(burst(56, 'alone'));
  expect(started.at(-1).at - started[0].at).toBeLessThan(50 * 12);
});

test.for([
  ['ordinary', true, true],
  ['ordinary', false, false],
  ['urgent', true, false],
  ['trusted', true, false],
])('%s work sent without a pause, with time counted: %s, comes to wait: %s', async ([manner, countsTime, waits]) => {
  const { send } = node(countsTime);
  const waited = [];
  while (waited.length < 20) waited.push(...(await finished([send('steady', { ms: 50, manner })])));
  expect([waited[5], waited[19]]).toEqual([false, waits]);
});

test('one request that hangs holds up neither the lane nor what its caller sends next', async () => {
  const { send, started } = node();
  const sent = [send('slow', { ms: 60_000, manner: 'patient' }), send('next', { manner: 'patient' })];
  await finished(sent);
  expect(started[1].at - started[0].at).toBeLessThan(300);
  expect(await finished([send('slow')])).toEqual([false]);
});

test('the host app keeps all its places busy, and no more', async () => {
  const { burst, started } = node();
  await finished(burst(10 * limit.requestsAtOnce, 'host app', { manner: 'trusted' }));
  expect(started.at(-1).at - started[0].at).toBe(90);
});

test('past the limits a burst is refused at once, and a small one never is', async () => {
  const { send, burst } = node();
  const most = limit.requestsAtOnce + limit.requestsWaiting;
  const sent = [...burst(most, 'a'), ...burst(most, 'b')];
  await expect(send('a')).rejects.toMatchObject({ code: 'rate_limited', retryAfterSeconds: 1 });
  sent.push(...burst(limit.requestsAtOnce + limit.requestsAlwaysWaiting, 'c'));
  await expect(send('c')).rejects.toMatchObject({ code: 'overloaded' });
  expect(await finished(sent)).toHaveLength(sent.length);
});
