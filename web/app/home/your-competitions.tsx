import './your-competitions.css';
import type { VNode } from 'preact';
import type { CompetitionSummary } from '../../../api/competitions/schemas.ts';
import { client, profile } from '../../account/identity.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { homeText } from '../../core/text/home.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';

const text = homeText.competitions;
const REFRESH_MS = 30_000;
/** One that has ended stays on Home for a week. */
const KEPT_MS = 7 * 86_400_000;

function stageOf({ status, round, rounds, winner }: CompetitionSummary): string {
  if (status === 'playing') return text.round({ round: round ?? rounds, rounds });
  return winner && winner.id === profile.value?.player.id ? text.won : text[status];
}

/** A line for each, and nothing if there are none or the server cannot say. */
export function YourCompetitions({ withPast = false }: { withPast?: boolean }): VNode | null {
  const ask = () => client.request('GET', '/api/competitions', { query: { limit: 100 } });
  const all = useAnswer(ask, [], REFRESH_MS).answer?.competitions ?? [];
  const shown = all.filter(({ endedAt }) => withPast || !endedAt || client.serverNow() - Date.parse(endedAt) < KEPT_MS);
  if (shown.length === 0) return null;
  return (
    <nav class="card link-list your-competitions" aria-label={text.title}>
      {shown.map((competition) => (
        <a key={competition.id} href={`/c/${competition.id}`}>
          <Icon name="trophy" />
          <Name>{competition.name}</Name>
          <span class="badge">{stageOf(competition)}</span>
        </a>
      ))}
    </nav>
  );
}
