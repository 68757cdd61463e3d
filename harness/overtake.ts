import { onTestFinished, vi } from 'vitest';

type Query = (...args: never[]) => Promise<unknown>;

/** Sends a request twice. The second is answered while the first is held, just before the given query. */
export async function overtakeAt<Name extends string, Answer>(
  table: Record<Name, Query>,
  name: Name,
  send: () => PromiseLike<Answer>,
): Promise<{ held: Answer; overtaking: Answer | undefined }> {
  const query = table[name];
  let overtaking: Answer | undefined;
  table[name] = vi.fn(query).mockImplementationOnce(async (...args) => {
    overtaking = await send();
    return query(...args);
  });
  onTestFinished(() => {
    table[name] = query;
  });
  return { held: await send(), overtaking };
}
