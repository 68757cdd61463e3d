import { useEffect, useState } from 'preact/hooks';
import { ApiError } from '../../../client/internal.ts';
import { onReturn } from './returning.ts';

export type Asked<Answer> = { answer?: Answer; error?: ApiError; askAgain(): void };

/** Asks when the component appears and whenever `keys` change. If there was no connection, it asks again on return. */
export function useAnswer<Answer>(ask: () => Promise<Answer>, keys: unknown[]): Asked<Answer> {
  const [round, setRound] = useState(0);
  const [state, setState] = useState<Omit<Asked<Answer>, 'askAgain'>>({});
  const askAgain = (): void => setRound((before) => before + 1);
  useEffect(() => {
    let isWanted = true;
    setState(({ answer }) => ({ answer }));
    ask().then(
      (answer) => isWanted && setState({ answer }),
      (error) => isWanted && setState({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [round, ...keys]);
  useEffect(() => (state.error?.temporary ? onReturn(askAgain) : undefined), [state.error]);
  // Anything but the server's refusal is a fault of ours, for the screen's error boundary.
  if (state.error && !(state.error instanceof ApiError)) throw state.error;
  return { ...state, askAgain };
}
