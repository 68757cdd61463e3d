import { useEffect, useState } from 'preact/hooks';
import { hearCompetition } from '../../client/internal.ts';
import { client } from '../account/identity.ts';
import { type Asked, ON_RETURN, useAnswer } from '../core/network/use-answer.ts';
import { usePageVisible } from '../game/play/visibility.ts';
import type { Shown } from './shown.ts';

/** A large competition costs the server more to read, and has more people reading it. */
const pollMs = (view?: Shown): number => 4000 + 20 * (view?.fixtures.length ?? 0);

/** Fetches a competition whenever its socket says so. It polls only while there is no socket, or a fetch has failed. */
export function useCompetition<View extends Shown>(
  ask: () => Promise<View>,
  which: Parameters<typeof hearCompetition>[1],
): Asked<View> {
  const [isHearing, setHearing] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  const asked = useAnswer(ask, [], isHearing && !hasFailed ? ON_RETURN : pollMs);
  const { answer, error, askAgain } = asked;
  useEffect(() => setFailed(error !== undefined), [error]);

  const isWanted = usePageVisible() && answer !== undefined;
  useEffect(() => {
    if (!isWanted) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wasHearing = false;
    const socket = hearCompetition(client, which, (hears) => {
      setHearing(hears);
      // Losing the socket may mean losing the right to the page. A whole hall hears at once, and must not ask at once.
      if (hears || wasHearing) {
        timer ??= setTimeout(
          () => {
            timer = undefined;
            void askAgain();
          },
          (Math.random() * pollMs(answer)) / 8,
        );
      }
      wasHearing = hears;
    });
    return () => {
      socket?.close();
      clearTimeout(timer);
      setHearing(false);
    };
  }, [isWanted]);
  return asked;
}
