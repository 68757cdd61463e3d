import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ApiError } from '../../../client/internal.ts';
import { search } from './quick-search.ts';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  vi.stubGlobal('addEventListener', () => {});
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Each request takes a tenth of a second, and is noted when it ends. */
function searching(answer = () => ({ match: null })) {
  const calls = [];
  const client = {
    async request(method) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      calls.push(method);
      return answer(method);
    },
    resign: async (id) => calls.push(`resign ${id}`),
  };
  const stop = search(client, { onFound: ({ id }) => calls.push(`found ${id}`), onAsked() {} });
  return { calls, stop };
}

async function setHidden(hidden) {
  Object.assign(document, { hidden }).dispatchEvent(new Event('visibilitychange'));
  await vi.advanceTimersByTimeAsync(hidden ? 10_000 : 500);
}

test('a hidden page leaves the queue, and joins it again on return', async () => {
  const { calls } = searching();
  await setHidden(true);
  await setHidden(false);
  expect(calls).toEqual(['PUT', 'DELETE', 'PUT']);
});

test('a match that is found just as the player cancels is called off, but never one that has begun', async () => {
  const fresh = searching(() => ({ match: { id: 'fresh', deadline: null } }));
  const begun = searching(() => ({ match: { id: 'begun', deadline: '2030-01-01T00:00:00Z' } }));
  for (const { stop } of [fresh, begun]) stop();
  await vi.runAllTimersAsync();
  expect([fresh.calls, begun.calls]).toEqual([
    ['PUT', 'DELETE', 'resign fresh'],
    ['PUT', 'DELETE'],
  ]);
});

test('it asks on through a lost connection, and stops once it has a match', async () => {
  const answer = vi.fn(() => ({ match: { id: 'ours' } }));
  answer.mockRejectedValueOnce(new ApiError({ status: 0, code: 'network', detail: '' }));
  const { calls } = searching(answer);
  await vi.runAllTimersAsync();
  expect(calls).toEqual(['PUT', 'PUT', 'found ours']);
});
