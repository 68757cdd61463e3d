import type { VNode } from 'preact';
import { competitionText } from '../core/text/competitions.ts';
import { Icon } from '../core/ui/icon.tsx';
import { EmptyState } from '../core/ui/states.tsx';
import { findEntrant, isDoubles, named, ownEntrant, type ShownProps } from './shown.ts';

const text = competitionText.ending;

export function Ending({ view, me }: ShownProps): VNode | null {
  const { status, winner, standings } = view;
  if (status === 'cancelled') return <EmptyState icon="flag" {...competitionText.cancelled} />;
  if (status !== 'over') return null;
  if (!winner) return <EmptyState icon="flag" title={text.noWinner} />;
  const [champion, runnerUp] = standings;
  const hasRunnerUp = runnerUp.place === 2 && !findEntrant(view, runnerUp.playerId)?.withdrawn;
  const own = ownEntrant(view, me)?.id;
  const [youWon, won] = isDoubles(view) ? [text.youTwoWon, text.pairWon] : [text.youWon, text.won];
  const place = standings.find(({ playerId }) => playerId === own)?.place ?? 0;
  return (
    <div class="champion" role="status">
      <span class="disc">
        <Icon name="trophy" />
      </span>
      <h2 class="user-text">{winner === own ? youWon : won(named(view, winner))}</h2>
      <p>{text.record(champion)}</p>
      {hasRunnerUp && <p class="user-text">{text.runnerUp(named(view, runnerUp.playerId))}</p>}
      {place > 1 && <p>{text.place({ place, count: standings.length })}</p>}
    </div>
  );
}
