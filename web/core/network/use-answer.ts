import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ApiError } from '../../../client/internal.ts';
import { onReturn } from './returning.ts';

export type Asked<Answer> = {
  /** The last that was heard. It stays while the next is asked for, and through a temporary failure to refresh it. */
  answer?: Answer;
  /** Why there is no answer, or why it may be out of date. */
  error?: ApiError;
  askAgain(): Promise<void>;
  /** Shows what another request answers with. If that fails, it asks again and throws. */
  change(request: Promise<Answer>): Promise<void>;
};

/** Milliseconds between refreshes while the page is in view, or null for none. */
type Interval = number | null;

/** The interval for an answer that is refreshed only when the player or the network comes back, or while it fails. */
export const ON_RETURN = Infinity;
const RETRY_MS = 10_000;

/**
 * How a screen fetches. It asks when the component appears and whenever `keys` change. Given an interval it stays
 * fresh, and asks on each return to the page or the network too; without one, it does that only after a temporary failure.
 */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  keys: unknown[],
  every: Interval | ((answer?: Answer) => Interval) = null,
): Asked<Answer> {
  const [state, setState] = useState<Pick<Asked<Answer>, 'answer' | 'error'>>({});
  // Requests are numbered, so that an answer which a later one has overtaken is dropped. New keys start a new round.
  const round = useMemo(() => ({ asked: 0, settled: 0, isAnswered: false, isOver: false }), keys);
  const latest = useRef({ ask, round });
  latest.current = { ask, round };

  async function refresh(): Promise<void> {
    const { ask, round } = latest.current;
    if (round.isOver) return;
    const number = ++round.asked;
    const outcome: typeof state = await ask().then(
      (answer) => ({ answer }),
      (error) => ({ error }),
    );
    if (round.isOver || number < round.settled) return;
    round.settled = number;
    const keepsAnswer = round.isAnswered && outcome.error?.temporary;
    round.isAnswered ||= !outcome.error;
    setState((before) => (keepsAnswer ? { ...before, ...outcome } : outcome));
  }

  function askAgain(): Promise<void> {
    setState((before) => (before.error ? { answer: before.answer } : before));
    return refresh();
  }

  async function change(request: Promise<Answer>): Promise<void> {
    try {
      const answer = await request;
      if (round.isOver) return;
      round.settled = ++round.asked;
      round.isAnswered = true;
      setState({ answer });
    } catch (refusal) {
      // The page may have been behind, or only the answer may have been lost.
      void refresh();
      throw refusal;
    }
  }

  useEffect(() => {
    void askAgain();
    return () => {
      round.isOver = true;
    };
  }, [round]);

  const interval = (typeof every === 'function' ? every(state.answer) : every) ?? (state.error?.temporary && ON_RETURN);
  useEffect(() => (interval ? onReturn(every ? refresh : askAgain) : undefined), [Boolean(interval)]);
  const pause = every === ON_RETURN && state.error?.temporary ? RETRY_MS : interval;
  const leastPause = (state.error?.retryAfterSeconds ?? 0) * 1000;
  useEffect(() => {
    if (!pause || pause === ON_RETURN) return undefined;
    // A slow request is waited for, not piled on.
    const timer = setInterval(
      () => document.hidden || round.asked > round.settled || refresh(),
      Math.max(pause, leastPause),
    );
    return () => clearInterval(timer);
  }, [pause, leastPause && state.error, round]);

  // Anything but the server's refusal is a fault of ours, for the screen's error boundary.
  if (state.error && !(state.error instanceof ApiError)) throw state.error;
  return { ...state, askAgain, change };
}
