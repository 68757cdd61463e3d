import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { matchOf, TAP } from '../../testing/matches.ts';
import { stubStorage } from '../../testing/storage.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const before = matchOf();
const win = (seed) => ({ kind: 'win', level: 'easy', computer: 1, record: { setup: { seed }, actions: [] } });
const ITEMS = {
  move: { kind: 'move', matchId: 'm', before, move: { ...TAP, type: 'shot', seat: 0 }, autoPlace: true },
  message: { kind: 'message', matchId: 'm', body: { text: 'Hello', seq: 0 }, after: '' },
  score: { kind: 'score', date: '2026-01-05', actions: [] },
  win: win(1),
};

const stored = () => Response.json({});
const problem = (status, code, headers?) => () => Response.json({ status, code, detail: code }, { status, headers });
const lost = () => Promise.reject(new TypeError('No network'));

/** The server gives these answers in turn, and after them stores whatever it is sent. */
async function openApp(...answers) {
  const storage = stubStorage();
  const { Client } = await import('../../../client/internal.ts');
  const { createAccount } = await import('../../account/account.ts');
  const { removeAll } = await import('../storage/store.ts');
  const requests = [];
  const fetch = async (address, { headers, body }) => {
    if (address.endsWith('/mismatches')) return stored();
    requests.push({ to: address.split('/').at(-1), key: headers['Idempotency-Key'], body });
    return (answers.shift() ?? stored)();
  };
  const openTab = () => createAccount(new Client({ baseUrl: 'http://127.0.0.1', fetch }), 'player:').outbox;
  return { outbox: openTab(), openTab, requests, storage, removeAll };
}

describe.for(Object.entries(ITEMS))('a %s', ([kind, item]) => {
  test('is sent again, just as it was, until it is stored', async () => {
    const { outbox, requests, storage } = await openApp(lost, problem(503, 'unavailable'));
    outbox.add(item);
    expect([storage.size, requests.length]).toEqual([1, 0]);
    await vi.runAllTimersAsync();
    expect(requests).toEqual([requests[0], requests[0], requests[0]]);
    expect([outbox.of(kind), storage.size]).toEqual([[], 0]);
  });

  test('waits as long as the server asks', async () => {
    const { outbox, requests } = await openApp(problem(429, 'rate_limited', { 'Retry-After': '600' }));
    outbox.add(item);
    await vi.advanceTimersByTimeAsync(599_000);
    expect(requests).toHaveLength(1);
    await vi.runAllTimersAsync();
    expect(requests).toHaveLength(2);
  });

  test.for([
    [401, 'unauthenticated'],
    [403, 'suspended'],
    [403, 'foreign_origin'],
    [404, 'not_found'],
    [404, 'day_not_found'],
  ])('that meets %i %s is kept for the next visit', async ([status, code]) => {
    const { outbox, openTab, requests, storage } = await openApp(problem(status, code));
    outbox.add(item);
    await vi.runAllTimersAsync();
    expect(requests).toHaveLength(1);
    openTab().sendAll();
    await vi.runAllTimersAsync();
    expect([requests.length, storage.size]).toEqual([2, 0]);
  });

  test('that is refused keeps the reason until it is discarded, and is not sent again', async () => {
    const { outbox, openTab, requests, storage } = await openApp(problem(422, 'no'));
    outbox.add(item);
    await vi.runAllTimersAsync();
    const later = openTab();
    later.sendAll();
    await vi.runAllTimersAsync();
    const refused = later.of(kind === 'move' ? 'dropped-moves' : kind);
    expect([refused, requests.length]).toMatchObject([[{ refusal: 'no' }], 1]);
    later.discard(...refused);
    expect(storage.size).toBe(0);
  });

  test('that is refused after its player has signed out leaves nothing behind', async () => {
    const app = await openApp(() => {
      app.removeAll(['player:']);
      return problem(422, 'no')();
    });
    app.outbox.add(item);
    await vi.runAllTimersAsync();
    expect([app.requests.length, app.storage.size]).toEqual([1, 0]);
  });
});

test('a match’s messages follow its shots, and a held one, or another subject that is stuck, delays nothing', async () => {
  const { outbox, requests } = await openApp(() => new Promise(() => {}));
  outbox.add(ITEMS.win);
  outbox.add({ ...ITEMS.message, held: true });
  outbox.add(ITEMS.message);
  outbox.add(ITEMS.move);
  await outbox.send('m');
  expect(requests.map(({ to }) => to)).toEqual(['computer-wins', 'shots', 'messages']);
  expect(outbox.of('message')).toMatchObject([{ held: true }]);
});

test('a shot that a newer version of the app has queued is left for it to send', async () => {
  const { outbox, requests } = await openApp();
  outbox.add({ ...ITEMS.move, before: { ...before, setup: { ...before.setup, engine: 999 } } });
  await vi.runAllTimersAsync();
  expect([outbox.of('move').length, outbox.of('dropped-moves'), requests]).toEqual([1, [], []]);
});

test('the newest twenty wins are kept, each once', async () => {
  const { outbox } = await openApp();
  const seeds = Array.from({ length: 22 }, (_, seed) => seed);
  for (const seed of [0, ...seeds]) outbox.add(win(seed));
  expect(outbox.of('win').map(({ record }) => record.setup.seed)).toEqual(seeds.slice(2));
});
