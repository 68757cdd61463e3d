import { afterEach, expect, test, vi } from 'vitest';
import { stubStorage } from '../../testing/storage.ts';

const count = { key: 'count', version: 2, revive: (value) => (typeof value === 'number' ? value : 0) };

afterEach(() => vi.unstubAllGlobals());

test('a signal is saved with its version when it is set, and not before', async () => {
  const held = stubStorage();
  const state = (await import('./store.ts')).storedSignal(count);
  expect(held.size).toBe(0);
  state.value = 3;
  expect(held.get('carrom:count')).toBe('{"version":2,"value":3}');
});

test('an older value is revived with the version that wrote it', async () => {
  stubStorage({ 'carrom:count': '{"version":1,"value":"4"}' });
  const { load } = await import('./store.ts');
  expect(load({ ...count, revive: (value, version) => [value, version] })).toEqual(['4', 1]);
});

test.each(['', '{"version":2,"val', 'null', '7', '{"version":2,"value":{}}'])(
  '%j reads as the default',
  async (text) => {
    stubStorage({ 'carrom:count': text });
    expect((await import('./store.ts')).load(count)).toBe(0);
  },
);

test('a full storage is reported, keeps the value for the page, and recovers', async () => {
  stubStorage({ 'carrom:count': '{"version":2,"value":1}' });
  const { load, save, storageProblem } = await import('./store.ts');
  vi.spyOn(localStorage, 'setItem').mockImplementationOnce(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
  save(count, 2);
  expect([load(count), storageProblem.value]).toEqual([2, 'full']);
  save(count, 3);
  expect([load(count), storageProblem.value]).toEqual([3, null]);
});

test('a browser with no storage is reported', async () => {
  stubStorage();
  vi.stubGlobal('localStorage', undefined);
  const { load, save, storageProblem } = await import('./store.ts');
  expect(load(count)).toBe(0);
  save(count, 2);
  expect([load(count), storageProblem.value]).toEqual([2, 'unavailable']);
});

test('a page that comes back from the back-forward cache takes up what was saved meanwhile', async () => {
  const held = stubStorage({ 'carrom:count': '{"version":2,"value":1}' });
  const page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  const state = (await import('./store.ts')).storedSignal(count);
  held.set('carrom:count', '{"version":2,"value":5}');
  page.dispatchEvent(Object.assign(new Event('pageshow'), { persisted: true }));
  state.value++;
  expect(held.get('carrom:count')).toBe('{"version":2,"value":6}');
});
