import { describeFailure } from '../../core/text/failure.ts';
import './replay.css';
import { useSignalEffect } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Match, MatchRecord, Shot } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { ErrorState, Notice } from '../../core/ui/states.tsx';
import { castOf } from './cast.ts';
import { Cursor } from './cursor.ts';
import { shotsIn } from './numbering.ts';
import { Player } from './player.tsx';
import { type Playthrough, usePlaythrough } from './playthrough.ts';
import { downloadRecord } from './record-file.ts';
import { ReviewScreen } from './review.tsx';
import { TrialPlay, writeAim } from './trial-play.tsx';

/** Safari refuses a page that changes its address more than about three times a second. */
const ADDRESS_DELAY_MS = 350;

type ReplayViewProps = {
  /** Give a new object when it grows, and the same one otherwise. */
  record: MatchRecord;
  /** By seat. */
  names: string[];
  /** The viewer's seat, or null for someone looking on and for a shared device. */
  seat: number | null;
  /** Whether positions can be tried, edited and reviewed. Never while an online match runs, as one in a file may. */
  explorable?: boolean | 'once-over';
  /** Starts at the newest shot, and plays each further one as it arrives if the viewer is still there. */
  follow?: boolean;
  title?: string;
  back?: string | null;
  /** Buttons for the bar, before Download. */
  actions?: ComponentChildren;
  /** The players' messages at a state, which only they are shown. They are never part of the record. */
  messagesAt?(seq: number): ComponentChildren;
  /** Shown above the board. */
  children?: ComponentChildren;
};

/** A cursor that starts at the address's `?shot=`, and keeps it up to date. */
function useCursor({ steps }: Playthrough, follow?: boolean): Cursor {
  const { url, query } = useLocation();
  const [cursor] = useState(() => {
    const created = new Cursor(steps);
    created.seek(Number(query.shot ?? (follow ? steps.length : 0)));
    return created;
  });
  useLayoutEffect(() => cursor.setSteps(steps, follow), [steps]);
  // The review leads here without the screen being made afresh.
  useLayoutEffect(() => {
    if ('watch' in query) cursor.watch(Number(query.shot));
    else if ('try' in query) cursor.seek(Number(query.shot));
  }, [url]);
  useSignalEffect(() => {
    const shot = cursor.shot.value;
    const { pathname } = location;
    const timer = setTimeout(() => {
      const address = new URL(location.href);
      if (address.pathname !== pathname || (shot === 0 && !address.searchParams.has('shot'))) return;
      address.searchParams.delete('watch');
      address.searchParams.set('shot', String(shot));
      history.replaceState(null, '', address);
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
  return cursor;
}

function Replay({ played, ...props }: ReplayViewProps & { played: Playthrough }): VNode {
  const { record, names, seat, title = text.title } = props;
  const isOver = played.latest.result !== null;
  const explorable = props.explorable === 'once-over' ? isOver : props.explorable;
  const reviewable = explorable && isOver && played.start.setup.seats > 1;
  const { path, query, route } = useLocation();
  const cursor = useCursor(played, props.follow);
  const cast = useMemo(() => castOf(names, seat), [JSON.stringify(names), seat]);

  const here = (): string => `${path}?shot=${cursor.shot.peek()}`;
  const tried = query.try === '0' ? played.start : played.steps[Number(query.try) - 1]?.after;
  if (explorable && tried) return <TrialPlay from={tried} aim={query.aim} names={names} back={here()} />;
  if (reviewable && 'review' in query)
    return <ReviewScreen steps={played.steps} cast={cast} replay={path} back={props.back} />;

  function tryFrom({ seq }: Match, aim?: Shot): void {
    cursor.seek(cursor.shot.peek());
    history.replaceState(null, '', here());
    route(`${here()}&try=${seq}${aim ? `&aim=${writeAim(aim)}` : ''}`);
  }

  const { fault } = played;
  const review = reviewable && <IconButton icon="bulb" label={text.review.open} href={`${path}?review`} />;
  const download = <IconButton icon="download" label={text.download} onClick={() => downloadRecord(record, names)} />;
  return (
    <Screen title={title} back={props.back} width="wide" actions={[props.actions, review, download]}>
      {props.children}
      {fault && (
        <Notice tone="danger">
          <strong>{text.stopsAt({ shot: shotsIn(played.steps) + 1 })}</strong> {describeFailure(fault)}
        </Notice>
      )}
      <Player
        played={played}
        cursor={cursor}
        cast={cast}
        onTry={explorable ? tryFrom : undefined}
        messagesAt={props.messagesAt}
      />
    </Screen>
  );
}

/** A whole screen that replays a record. It keeps `?shot=` and `?try=` in whatever address it is shown at. */
export function ReplayView(props: ReplayViewProps): VNode {
  const played = usePlaythrough(props.record);
  if (played.ok) return <Replay {...props} played={played} />;
  return (
    <Screen title={props.title ?? text.title} back={props.back}>
      <ErrorState title={text.cannotOpen} detail={describeFailure(played)} />
    </Screen>
  );
}
