import { expect, test, vi } from 'vitest';
import { Client } from './client.ts';
import { ServiceClient } from './service.ts';

test.each([
  [1800, undefined, 1],
  [1, 0.5, 1],
  [1, undefined, 2],
])('told to wait %i s, with %s s at most, it asks %i times', async (seconds, longestWaitSeconds, times) => {
  const headers = { 'Retry-After': `${seconds}` };
  const fetch = vi.fn(async () => Response.json({ status: 429, code: 'rate_limited' }, { status: 429, headers }));
  const client = new Client({ baseUrl: 'http://127.0.0.1', retries: 1, longestWaitSeconds, fetch });
  await expect(client.getMatch('a')).rejects.toMatchObject({ status: 429, retryAfterSeconds: seconds });
  expect(fetch).toHaveBeenCalledTimes(times);
});

test.for(['', '.', '..'])('the id "%s", which would lead to another route, is refused unsent', async (id) => {
  const sent = [];
  const options = { baseUrl: 'http://127.0.0.1', retries: 0, fetch: async (address) => sent.push(address) };
  const refusal = (name) => ({ status: 404, message: `The ${name} cannot be "${id}".` });
  const service = new ServiceClient({ ...options, key: 'key' });
  await expect(service.listPlayerMatches(id)).rejects.toMatchObject(refusal('externalId'));
  await expect(new Client(options).getMatch(id)).rejects.toMatchObject(refusal('id'));
  expect(sent).toEqual([]);
});
