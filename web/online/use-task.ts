import { useState } from 'preact/hooks';
import { ApiError } from '../../client/errors.ts';
import { onlineText } from '../text/online.ts';

/** What to tell the player about a request that failed. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) throw error;
  return error.status === 0 ? onlineText.unreachable : error.message;
}

export type Task = {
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
      try {
        await work();
        setState({ busy: false, error: null });
      } catch (error) {
        setState({ busy: false, error: explain(error) });
      }
    },
  };
}
