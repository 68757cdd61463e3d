import { expect, test, vi } from 'vitest';
import { batched } from './batch.ts';

const [client, transaction] = [{}, {}];

function lookingUp(answer = async (keys) => keys.filter((key) => key !== 'absent').map((id) => ({ id }))) {
  const read = vi.fn((_, keys) => answer(keys));
  return { find: batched(read, ({ id }) => id), asked: () => read.mock.calls.map(([, keys]) => keys) };
}

test('look-ups that come together share a read, and each gets its own row', async () => {
  const { find, asked } = lookingUp();
  const found = await Promise.all(['a', 'absent', 'b', 'a'].map((key) => find(client, key)));
  expect(found).toEqual([{ id: 'a' }, undefined, { id: 'b' }, { id: 'a' }]);
  expect(found[0]).not.toBe(found[3]);
  expect(asked()).toEqual([['a', 'absent', 'b']]);
});

test('a transaction shares no read with anyone else', async () => {
  const { find, asked } = lookingUp();
  await Promise.all([find(client, 'a'), find(transaction, 'b')]);
  expect(asked()).toEqual([['a'], ['b']]);
});

test('a read that hangs or fails does not hold up a later one', async () => {
  const outcomes = { hangs: () => new Promise(() => {}), fails: () => Promise.reject(new Error('away')) };
  const { find, asked } = lookingUp(async ([id]) => outcomes[id]?.() ?? [{ id }]);
  void find(client, 'hangs');
  await expect.poll(asked).toHaveLength(1);
  await expect(find(client, 'fails')).rejects.toThrow('away');
  expect(await find(client, 'a')).toEqual({ id: 'a' });
});
