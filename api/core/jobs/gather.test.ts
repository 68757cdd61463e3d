import { expect, test } from 'vitest';
import { gathered } from './gather.ts';

test('items that arrive during a write go together in the next, even if that write fails', async () => {
  const batches = [];
  let failFirst;
  const add = gathered((items) => {
    batches.push(items);
    return batches.length > 1
      ? Promise.resolve()
      : new Promise((_, reject) => {
          failFirst = reject;
        });
  });
  const first = add(1);
  await expect.poll(() => batches).toEqual([[1]]);
  const rest = [add(2), add(3)];
  failFirst(new Error('away'));
  await expect(first).rejects.toThrow('away');
  await Promise.all(rest);
  expect(batches).toEqual([[1], [2, 3]]);
});
