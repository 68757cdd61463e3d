import { afterEach, expect, test, vi } from 'vitest';
import { stubStorage } from '../../testing/storage.ts';

vi.mock('../../account/place.ts', () => ({ place: 'app' }));
afterEach(() => vi.unstubAllGlobals());

const cleared = { actions: [], score: 3, streak: 1, sent: false };

/** The app, signed in, with a server that answers each date when it is told to. */
async function openApp() {
  stubStorage({ 'carrom:profile': JSON.stringify({ version: 1, value: { player: { id: 'asha' } } }) });
  const answers = {};
  vi.stubGlobal('location', new URL('http://127.0.0.1/'));
  vi.stubGlobal('fetch', (address) => {
    return new Promise((resolve) => {
      answers[address.split('/').at(-2)] = () => resolve(Response.json({}));
    });
  });
  const modules = [await import('../../account/identity.ts'), await import('./days.ts'), await import('./send.ts')];
  return Object.assign({ answers }, ...modules);
}

test('a score made while another is on its way is sent too', async () => {
  const { answers, attempts, saveAttempt, sendAttempts } = await openApp();
  const sendings = ['2026-01-05', '2026-01-06'].map((date) => {
    saveAttempt(date, cleared);
    return sendAttempts();
  });
  await expect.poll(() => Object.keys(answers)).toHaveLength(2);
  for (const answer of Object.values(answers)) answer();
  await Promise.all(sendings);
  expect(Object.values(attempts.value).map(({ sent }) => sent)).toEqual([true, true]);
});

test("a player's attempts go when they do, even one that is on its way", async () => {
  const { answers, attempts, saveAttempt, sendAttempts, forgetPlayer } = await openApp();
  saveAttempt('2026-01-05', cleared);
  saveAttempt('2026-01-06', cleared);
  const sending = sendAttempts();
  forgetPlayer();
  answers['2026-01-05']();
  await sending;
  expect([attempts.value, Object.keys(answers)]).toEqual([{}, ['2026-01-05']]);
});
