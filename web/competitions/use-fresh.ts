import { useEffect, useRef, useState } from 'preact/hooks';
import { ApiError } from '../../client/internal.ts';
import { keepLooking } from '../core/network/returning.ts';
import type { Shown } from './shown.ts';

/** A large competition costs the server more to read, and has more people reading it. */
const lookEveryMs = (view?: Shown): number => 4000 + 20 * (view?.fixtures.length ?? 0);

export type Fresh<View> = {
  /** The last that was heard, which a temporary failure leaves in place. */
  view?: View;
  error?: ApiError;
  look(): void;
  change(request: Promise<View>): Promise<void>;
};

/** Keeps a view up to date while the page is in sight. An answer that a later one has overtaken is dropped. */
export function useFresh<View extends Shown>(ask: () => Promise<View>): Fresh<View> {
  const [state, setState] = useState<Pick<Fresh<View>, 'view' | 'error'>>({});
  const order = useRef({ asked: 0, shown: 0 }).current;

  function show(turn: number, next: Parameters<typeof setState>[0]): void {
    if (turn < order.shown) return;
    order.shown = turn;
    setState(next);
  }

  function look(): void {
    const turn = ++order.asked;
    ask().then(
      (view) => show(turn, { view }),
      (error) => {
        if (!(error instanceof ApiError)) throw error;
        show(turn, ({ view }) => ({ error, view: error.temporary ? view : undefined }));
      },
    );
  }

  async function change(request: Promise<View>): Promise<void> {
    try {
      const view = await request;
      show(++order.asked, { view });
    } catch (refusal) {
      // The page may have been behind, or only the answer may have been lost.
      look();
      throw refusal;
    }
  }

  const interval = lookEveryMs(state.view);
  useEffect(look, []);
  useEffect(() => keepLooking(interval, look), [interval]);
  return { ...state, look, change };
}
