// Never run: `npm run check` compiles it, and fails if any of these mistakes is let through.
import type { Client, View } from './index.ts';

export async function mistakes({ request }: Client, params: { id: string }): Promise<View> {
  // @ts-expect-error: no such path
  await request('GET', '/api/matchs');
  // @ts-expect-error: no such method at this path
  await request('PUT', '/api/me');
  // @ts-expect-error: a path that could be anything
  await request('GET', `/api/matches/${params.id}`);
  // @ts-expect-error: its parameter is missing
  await request('GET', '/api/matches/:id');
  // @ts-expect-error: its body is missing
  await request('POST', '/api/players');
  // @ts-expect-error: a field of the wrong type
  await request('POST', '/api/players', { body: { name: 1 } });
  // @ts-expect-error: no such field
  await request('PATCH', '/api/me', { body: { nmae: 'Asha' } });
  // @ts-expect-error: no such query
  await request('GET', '/api/matches', { query: { limt: 3 } });
  // @ts-expect-error: the answer is not a match
  (await request('GET', '/api/me')) satisfies View;
  // @ts-expect-error: an answer cannot be asserted
  await request<View>('GET', '/api/me');
  return request('GET', '/api/matches/:id', { params });
}
