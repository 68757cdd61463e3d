import { useState } from 'preact/hooks';
import { ApiError } from '../../../client/internal.ts';
import { onlineText } from '../text/online.ts';
import { toast } from '../ui/toast.tsx';

/** What to tell the player about a request that failed. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) throw error;
  return error.status === 0 ? onlineText.unreachable : error.message;
}

type Task = {
  busy: boolean;
  /** Why the last run failed. */
  error: string | null;
  run(work: () => Promise<unknown>): Promise<void>;
};

/** Work that a tap starts and the server may refuse. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false, error: null });
  return {
    ...state,
    async run(work): Promise<void> {
      setState({ busy: true, error: null });
      let error: string | null = null;
      try {
        await work();
      } catch (failure) {
        error = explain(failure);
      } finally {
        setState({ busy: false, error });
      }
    },
  };
}

/** Work with no place of its own on the screen, such as a menu item's. A failure is shown in a toast. */
export async function attempt(work: () => Promise<unknown>, done?: string): Promise<void> {
  try {
    await work();
    if (done) toast(done);
  } catch (error) {
    toast(explain(error));
  }
}
