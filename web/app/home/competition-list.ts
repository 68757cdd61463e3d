import type { CompetitionSummary } from '../../../api/competitions/schemas.ts';
import type { ApiError } from '../../../client/internal.ts';
import { client, signedIn } from '../../account/identity.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { homeText } from '../../core/text/home.ts';

const text = homeText.competitions;
const REFRESH_MS = 30_000;
/** One that has ended stays on Home for a week. */
const KEPT_MS = 7 * 86_400_000;

function stageOf({ status, round, rounds, champions }: CompetitionSummary): string {
  if (status === 'playing') return text.round({ round: round ?? rounds, rounds });
  return champions.some((id) => id === signedIn.value?.player.id) ? text.won : text[status];
}

type Listed = { competitions: { id: string; name: string; stage: string }[]; error?: ApiError };

/** The player's competitions, each with its stage in words. */
export function useCompetitions(withPast = false): Listed {
  const ask = () => client.request('GET', '/api/competitions', { query: { limit: 100 } });
  const { answer, error } = useAnswer(ask, [], REFRESH_MS);
  const competitions = (answer?.competitions ?? [])
    .filter(({ endedAt }) => withPast || !endedAt || client.serverNow() - Date.parse(endedAt) < KEPT_MS)
    .map((competition) => ({ ...competition, stage: stageOf(competition) }));
  return { competitions, error };
}
