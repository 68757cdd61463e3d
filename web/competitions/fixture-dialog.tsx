import type { ComponentChildren, VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { client } from '../account/identity.ts';
import { useTask } from '../core/network/use-task.ts';
import { competitionText } from '../core/text/competitions.ts';
import { momentOf } from '../core/text/values.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { Name, UserText } from '../core/ui/name.tsx';
import { Notice } from '../core/ui/states.tsx';
import { FixtureCard } from './fixture-card.tsx';
import {
  durations,
  type Fixture,
  isOwn,
  named,
  nameOf,
  roundName,
  type Shown,
  type ShownProps,
  secondsTaken,
} from './shown.ts';

const text = competitionText.fixture;

function storyOf(view: Shown, { decidedBy, winner, status }: Fixture): string {
  if (decidedBy && winner) return text.verdicts[decidedBy](named(view, winner));
  if (decidedBy) return decidedBy === 'played' ? text.drawn : text.noResult;
  if (view.endedAt) return text.unplayed;
  return status === 'playing' ? text.playing : text.waiting;
}

/** The figures by which the match would be decided at its date. */
function TimeTaken({ view, fixture }: ShownProps & { fixture: Fixture }): VNode {
  const times = durations([0, 1].map((seat) => secondsTaken(fixture, seat, client.serverNow())));
  return (
    <div>
      <h3>{text.waited}</h3>
      {fixture.players.map((id, seat) => (
        <p key={id} class="fixture-side">
          <Name>{nameOf(view, id)}</Name>
          <span>{times[seat]}</span>
        </p>
      ))}
    </div>
  );
}

export type Watch = (number: string) => Promise<{ watchToken: string }>;

type FixtureDialogProps = ShownProps & {
  fixture: Fixture;
  watch?: Watch;
  onClose(): void;
  children: ComponentChildren;
};

export function FixtureDialog({ view, me, fixture, watch, onClose, children }: FixtureDialogProps): VNode {
  const { route, path } = useLocation();
  const task = useTask();
  const { round, status, reason, matchId, watchable } = fixture;
  const isPlaying = matchId && isOwn(view, me, fixture);
  async function open(ask: Watch): Promise<void> {
    const { watchToken } = await ask(String(fixture.number));
    route(`/watch/${watchToken}?${new URLSearchParams({ from: path })}`);
  }
  return (
    <Dialog title={roundName(view, round)} onClose={onClose}>
      <FixtureCard view={view} fixture={fixture} />
      <p class="user-text" role="status">
        {storyOf(view, fixture)}
      </p>
      {reason && (
        <Notice icon="chat">
          <UserText>{reason}</UserText>
        </Notice>
      )}
      {status === 'playing' && <p>{competitionText.finishBy({ time: momentOf(view.rounds[round - 1].finishBy) })}</p>}
      {(status === 'playing' || fixture.decidedBy === 'finish-by') && <TimeTaken view={view} fixture={fixture} />}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {isPlaying && (
        <Button variant="primary" icon="play" href={`/m/${matchId}`}>
          {competitionText.own.open}
        </Button>
      )}
      {!isPlaying && watchable && watch && (
        <Button variant="primary" icon="eye" busy={task.busy} onClick={() => task.run(() => open(watch))}>
          {status === 'playing' ? text.watch : text.replay}
        </Button>
      )}
      {children}
    </Dialog>
  );
}
