import { afterEach, expect, test, vi } from 'vitest';
import { matchOf, TAP } from '../../testing/matches.ts';
import { stubStorage } from '../../testing/storage.ts';

afterEach(() => vi.unstubAllGlobals());

test('a shot that a newer version of the app has queued is left for it to send', async () => {
  stubStorage();
  const [{ Client }, { createAccount }] = await Promise.all([
    import('../../../client/internal.ts'),
    import('../../account/account.ts'),
  ]);
  const fetch = vi.fn();
  const { queue } = createAccount(new Client({ baseUrl: 'http://127.0.0.1', fetch }), 'player:');
  const match = matchOf();
  const before = { ...match, setup: { ...match.setup, engine: 999 } };
  queue.add({ matchId: 'm', before, move: { ...TAP, type: 'shot', seat: 0 }, autoPlace: true });
  await queue.send('m');
  expect([queue.size, queue.refusalOf('m'), fetch.mock.calls]).toEqual([1, null, []]);
});
