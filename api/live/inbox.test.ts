import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { limit } from '../core/limits.ts';
import { Inbox } from './inbox.ts';
import { CLOSE } from './member.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Sends a message at a steady rate for a while, with a database that answers at once or never. */
async function pour(message, perSecond, seconds, answer = async () => {}) {
  const [relay, write, close] = [vi.fn(answer), vi.fn(answer), vi.fn()];
  const context = { rooms: { relay }, prisma: { $executeRaw: write }, settings: {} };
  const inbox = new Inbox(context, { matchId: 'match', playerId: 'asha', seat: 0, socket: { close } });
  for (let sent = 0; sent < perSecond * seconds && close.mock.calls.length === 0; sent++) {
    inbox.receive(Buffer.from(JSON.stringify(message)));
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

test('messages that cost a query have a much lower limit, and beyond it close the socket', async () => {
  expect(await pour(HIDE, 5, 150)).toEqual({ handled: 750, closedWith: undefined });
  expect(await pour(HIDE, 100, 10)).toEqual({ handled: limit.socketSignalsPerMinute, closedWith: CLOSE.brokeRules });
});

test('messages do not pile up without end behind a database that hangs', async () => {
  expect(await pour(HIDE, 5, 150, () => new Promise(() => {}))).toEqual({ handled: 1, closedWith: CLOSE.brokeRules });
});
