import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { stubStorage } from '../../testing/storage.ts';

afterEach(() => vi.unstubAllGlobals());

const fixture = (path) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
const storageOf = (release) => ({
  ...fixture(`web/solo/local/fixtures/release-${release}.json`),
  ...fixture(`e2e/server/fixtures/release-${release}.phone.json`).storage,
});
const saves = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`carrom:${key}`, { version: 1, value }]));

async function start(entries, { prefix = 'player:', isFull = false } = {}) {
  const held = stubStorage(
    Object.fromEntries(Object.entries(entries).map(([key, each]) => [key, JSON.stringify(each)])),
  );
  if (isFull)
    held.set = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  const { createAccount } = await import('../../account/account.ts');
  const after = Object.fromEntries([...held].map(([key, text]) => [key, JSON.parse(text)]));
  return { ...createAccount(null, prefix), ...(await import('../../solo/local/saved-game.ts')), after };
}

test.for([
  ['1.0', { wins: [{ level: 'easy', computer: 1 }], messages: [] }],
  ['1.1', { wins: [], messages: [{ key: '3615175832-4122574250-990426272-3920880308', body: { seq: 1 } }] }],
])('what release %s saved is converted once, and is whole', async ([release, queued]) => {
  const old = storageOf(release);
  const { outbox, saved, loadGame, MODES, after } = await start(old);
  const [, { value: move }] = Object.entries(old).find(([key]) => key.includes(':queue:move:'));
  expect(outbox.of('move', move.matchId)).toMatchObject([move]);
  expect({ wins: outbox.of('win'), messages: outbox.of('message') }).toMatchObject(queued);
  expect(saved.find(move.matchId).view).toMatchObject({ notes: [], away: [], cleared: false });
  expect(after['carrom:profile'].value).toMatchObject({ ...old['carrom:profile'].value, away: { until: null } });
  for (const mode of MODES) {
    expect(loadGame(mode)).toEqual({
      playedAt: expect.any(Number),
      computerVersion: 1,
      guide: 'full',
      ...old[`carrom:game:${mode}`].value,
    });
  }
  expect(Object.keys(after).filter((key) => /queue|outbox|unsent-wins/.test(key))).toEqual([]);
  expect((await start(after)).after).toEqual(after);
});

test('of the daily attempts, those that were finished and not sent join the outbox', async () => {
  const attempt = { actions: [{ type: 'shot' }], score: 3, streak: 1 };
  const daily = {
    a: { ...attempt, sent: true },
    b: { ...attempt, sent: false },
    c: { ...attempt, score: 0, sent: false },
  };
  const { outbox, after } = await start(saves({ daily }));
  expect(outbox.of('score')).toMatchObject([{ date: 'b', actions: attempt.actions }]);
  expect(after['carrom:daily'].value).toEqual({ a: attempt, b: attempt, c: { ...attempt, score: 0 } });
});

test('a framed page keeps its shots in order, its refusals and its held messages, but not the conversation', async () => {
  const move = (seq) => ({ matchId: 'm', before: { seq, setup: {} }, move: { type: 'pass' } });
  const old = saves({
    'guest:g:queue:move:m:10': move(10),
    'guest:g:queue:move:m:9': move(9),
    'guest:g:queue:refusal:n': { dropped: 2, reason: 'Too late.' },
    'guest:g:talk:m': { messages: [{ text: 'Private' }] },
    'guest:g:outbox:k': { key: 'k', matchId: 'm', body: { text: 'Watch' }, order: 1, held: true },
  });
  const { outbox, after } = await start(old, { prefix: 'guest:g:' });
  expect(JSON.stringify(after)).not.toContain('Private');
  expect(outbox.of('move', 'm')).toMatchObject([move(9), move(10)]);
  expect(outbox.of('dropped-moves', 'n')).toMatchObject([{ count: 2, refusal: 'Too late.' }]);
  expect(outbox.of('message', 'm')).toMatchObject([{ key: 'k', held: true }]);
});

test('with storage full, what was queued can be sent, and nothing is removed', async () => {
  const old = storageOf('1.0');
  const { outbox, after } = await start(old, { isFull: true });
  expect([outbox.of('move').length, outbox.of('win').length]).toEqual([1, 1]);
  expect(after).toEqual(old);
});
