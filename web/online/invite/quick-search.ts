import { ApiError, type Client, type View } from '../../../client/internal.ts';

const PATH = '/api/quick-match';
const ASK_EVERY_MS = 1000;

type Listener = {
  onFound(match: View): void;
  /** After every request: what went wrong with it, or null. After an error that is not temporary, the search is over. */
  onAsked(error: ApiError | null): void;
};

/** A pairing that came too late to stop is called off. That costs nothing until its clock has started. */
async function withdraw(client: Client): Promise<void> {
  const { match } = await client.request('DELETE', PATH, { retries: 1 });
  if (match && !match.deadline) await client.resign(match.id);
}

/**
 * Looks for an opponent until one is found or the function that it returns is called. A hidden page leaves the
 * queue, so that nobody is paired with someone who is not there. Its requests go one at a time, so a withdrawal is never undone.
 */
export function search(client: Client, { onFound, onAsked }: Listener): () => void {
  const stopper = new AbortController();
  let wake = (): void => {};
  let isQueued = false;

  async function leaveQueue(): Promise<void> {
    // If the server cannot be told, the search lapses there by itself.
    if (isQueued) await withdraw(client).catch(() => {});
    isQueued = false;
  }

  async function ask(): Promise<void> {
    isQueued = true;
    try {
      const { match } = await client.request('PUT', PATH);
      if (stopper.signal.aborted) return;
      onAsked(null);
      if (!match) return;
      isQueued = false;
      stopper.abort();
      onFound(match);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!stopper.signal.aborted) onAsked(error);
      if (!error.temporary) stopper.abort();
    }
  }

  async function run(): Promise<void> {
    while (!stopper.signal.aborted) {
      const rested = new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, ASK_EVERY_MS);
      });
      await (document.hidden ? leaveQueue() : ask());
      await rested;
    }
    await leaveQueue();
  }

  document.addEventListener('visibilitychange', () => wake(), { signal: stopper.signal });
  const leaveAtOnce = (): void => void client.request('DELETE', PATH, { keepalive: true }).catch(() => {});
  addEventListener('pagehide', leaveAtOnce, { signal: stopper.signal });
  void run();
  return () => {
    stopper.abort();
    wake();
  };
}
