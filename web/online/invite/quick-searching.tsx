import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { ApiError } from '../../../client/internal.ts';
import { client } from '../../account/identity.ts';
import { explain } from '../../core/network/use-task.ts';
import { matchHref } from '../../core/network/views.ts';
import { liveText } from '../../core/text/live.ts';
import { shellText } from '../../core/text/shell.ts';
import { Button } from '../../core/ui/button.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { search } from './quick-search.ts';

const text = liveText.quick;
const OFFER_COMPUTER_SECONDS = 20;

function useSecondsWaited(): number {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const since = performance.now();
    const timer = setInterval(() => setSeconds(Math.round((performance.now() - since) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return seconds;
}

/** Searches for as long as it is shown. `onStop` is given the server's refusal, or null when the player cancels. */
export function Searching({ onStop }: { onStop(refusal: ApiError | null): void }): VNode {
  const { route } = useLocation();
  const [trouble, setTrouble] = useState<ApiError | null>(null);
  const seconds = useSecondsWaited();
  useEffect(
    () =>
      search(client, {
        onFound: (match) => route(matchHref(match), true),
        onAsked: (error) => (error && !error.temporary ? onStop(error) : setTrouble(error)),
      }),
    [],
  );

  return (
    <div class="state searching">
      <span class="searching-rings">
        <i />
        <i />
        <b role="timer" aria-label={text.waited}>
          {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
        </b>
      </span>
      <h2>{text.searching}</h2>
      <p class="muted" role="status">
        {seconds < OFFER_COMPUTER_SECONDS || trouble ? text.stay : text.nobody}
      </p>
      {trouble && <Notice tone="warn">{explain(trouble)}</Notice>}
      <div class="stack">
        {seconds >= OFFER_COMPUTER_SECONDS && (
          <Button variant="primary" icon="computer" href="/computer">
            {text.computer}
          </Button>
        )}
        <Button onClick={() => onStop(null)}>{shellText.cancel}</Button>
      </div>
    </div>
  );
}
