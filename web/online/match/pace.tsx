// What there is to say about the shot clock.
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { matchHref } from '../../core/network/views.ts';
import { liveText } from '../../core/text/live.ts';
import { waysOutText } from '../../core/text/ways-out.ts';
import { Button } from '../../core/ui/button.tsx';
import { Strip } from '../../core/ui/strip.tsx';
import { useLasting } from '../../core/ui/timers.ts';
import { toast } from '../../core/ui/toast.tsx';
import { ShotClock } from '../../game/play/shot-clock.tsx';
import type { SessionProps } from './online-session.ts';

const text = liveText.clock;
/** The server's third in a row forfeits. */
const TIMEOUTS_ALLOWED = 2;
/** Opening a match starts its clock in less than this, if everyone else is there. */
const STARTING_MS = 1000;

export function PaceNotices({ session }: SessionProps): VNode | null {
  const { pace, status, deadline, timeouts, seat, turnDays } = session.view.value;
  const isLive = pace === 'live' && status === 'playing';
  const isWaiting = useLasting(isLive && !deadline, STARTING_MS);
  const firstPace = useRef(pace);
  useEffect(() => {
    if (pace !== firstPace.current)
      toast(turnDays ? waysOutText.clockSlowed({ days: turnDays }) : waysOutText.clockStopped);
  }, [pace]);
  if (!isLive) return null;
  return (
    <>
      {isWaiting && <Strip icon="clock" text={text.waiting} />}
      {timeouts[seat] >= TIMEOUTS_ALLOWED && <Strip tone="warn" icon="clock" urgent text={text.lastChance} />}
    </>
  );
}

/** For a page of the match that is not its board: the player counts as here, so they must see the turn and the clock. */
export function MatchGoesOn({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const { status, pace, waiting } = view;
  const clock = session.live.clock.value;
  if (status !== 'playing' || (pace !== 'live' && !waiting)) return null;
  return (
    <div class="match-goes-on">
      <Strip
        tone={waiting ? 'warn' : 'info'}
        icon="clock"
        urgent={waiting}
        text={waiting ? text.yourTurn : text.theirTurn}
      >
        {clock && <ShotClock clock={clock} mine={waiting} />}
        <Button size="small" variant={waiting ? 'primary' : undefined} href={matchHref(view)}>
          {text.toBoard}
        </Button>
      </Strip>
    </div>
  );
}
