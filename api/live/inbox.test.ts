import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from '../core/fair/turns.ts';
import { limit } from '../core/limits.ts';
import { Inbox } from './inbox.ts';
import { CLOSE, Member } from './member.ts';
import { Rooms } from './rooms.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Sends a message at a steady rate for a while on each of a player's sockets, with a database that answers at once or never. */
async function pour(message, perSecond, seconds, { answer = async () => {}, sockets = 1 } = {}) {
  const [relay, write, close] = [vi.fn(answer), vi.fn(answer), vi.fn()];
  const rooms = Object.assign(new Rooms({}), { relay });
  const context = { rooms, turns: new Turns(false), prisma: { $executeRaw: write }, settings: {} };
  const place = { matchId: 'match', playerId: 'asha', caller: 'asha', seat: 0 };
  const inboxes = Array.from({ length: sockets }, () => new Inbox(context, new Member({ close }, place)));
  for (let sent = 0; sent < perSecond * seconds && close.mock.calls.length === 0; sent++) {
    for (const inbox of inboxes) inbox.receive(Buffer.from(JSON.stringify(message)));
    await vi.advanceTimersByTimeAsync(1000 / perSecond);
  }
  return { handled: relay.mock.calls.length + write.mock.calls.length, closedWith: close.mock.calls[0]?.[0] };
}

const AIM = { type: 'aim', seq: 0, placement: 0, pull: null };
const HIDE = { type: 'visibility', visible: false };

test('aims are all passed on at the rate of the app, and thinned beyond the limit', async () => {
  expect(await pour(AIM, 15, 10)).toEqual({ handled: 150, closedWith: undefined });
  expect(await pour(AIM, 100, 10)).toEqual({ handled: 10 * limit.aimsPerSecond, closedWith: undefined });
});

test("a player's sockets share one allowance of aims, and one of messages, which closes only busy ones", async () => {
  expect(await pour(AIM, 25, 2, { sockets: 20 })).toEqual({ handled: 2 * limit.aimsPerSecond, closedWith: undefined });
  expect((await pour(AIM, 100, 2, { sockets: 20 })).closedWith).toBe(CLOSE.brokeRules);
  expect((await pour(AIM, 10, 2, { sockets: 200 })).closedWith).toBe(undefined);
});

test('an opponent is sent every aim, and a crowd of watchers ten a second, ending with the latest', async () => {
  const rooms = new Rooms({ nodeId: 'here' });
  const [ben, watcher] = Array.from({ length: 201 }, (_, index) => {
    const member = { matchId: 'match', ...(index ? { playerId: null, seat: null } : { playerId: 'ben', seat: 1 }) };
    const send = vi.fn();
    rooms.add({ ...member, send });
    return send;
  });
  for (let placement = 1; placement <= 32; placement++) {
    rooms.hear({ kind: 'relay', matchId: 'match', fromNode: 'there', fromSeat: 0, message: { ...AIM, placement } });
    await vi.advanceTimersByTimeAsync(30);
  }
  await vi.runAllTimersAsync();
  expect([ben.mock.calls.length, watcher.mock.calls.length]).toEqual([32, 11]);
  expect(JSON.parse(watcher.mock.lastCall[0]).placement).toBe(32);
});

test('messages that cost a query have a much lower limit, and beyond it close the socket', async () => {
  expect(await pour(HIDE, 5, 150)).toEqual({ handled: 750, closedWith: undefined });
  expect(await pour(HIDE, 100, 10)).toEqual({ handled: limit.socketSignalsPerMinute, closedWith: CLOSE.brokeRules });
});

test('messages do not pile up without end behind a database that hangs', async () => {
  expect(await pour(HIDE, 5, 150, { answer: () => new Promise(() => {}) })).toEqual({
    handled: 1,
    closedWith: CLOSE.brokeRules,
  });
});
