import { endingOf } from '../../common/ending.ts';
import { coinsOf, type Match, OFFERS, otherTeam, type Team } from '../../shared-sim/internal.ts';
import type { Queries } from '../core/db/queries.ts';
import { loadMatches } from '../matches/store.ts';
import { type StoredMatch, seatOf } from '../matches/stored-match.ts';

export type Coins = [number, number];

/** So many wins in a row make a pair's matches one-sided. */
const RUN = 3;

/** The latest matches between two people alone that counted, up to this one. One lost on time says nothing of skill. */
async function latestBetween(queries: Queries, { seats, endedAt }: StoredMatch): Promise<StoredMatch[]> {
  const rows = await queries.$queryRaw<{ id: string }[]>`
    SELECT matches.id FROM seats mine
    JOIN seats theirs ON theirs.match_id = mine.match_id AND theirs.player_id = ${seats[1].playerId}::uuid
    JOIN matches ON matches.id = mine.match_id AND counted AND ended_at <= ${endedAt}::timestamptz
    WHERE mine.player_id = ${seats[0].playerId}::uuid AND setup->>'seats' = '2'
      AND state->'result'->>'reason' <> 'time'
    ORDER BY ended_at DESC LIMIT ${RUN}`;
  return loadMatches(
    queries,
    rows.map(({ id }) => id),
  );
}

/** How many more coins a team had to pocket than the other. */
function burdenOf({ setup }: Match, team: Team): number {
  const coins = coinsOf(setup);
  return coins[team] - coins[otherTeam(team)];
}

/** A third of the rack, from the loser's coins or, if it was the winner who had a head start, back onto the winner's. */
function evenedOut({ setup }: Match, winner: Team): Coins | null {
  const had = coinsOf(setup);
  const loser = otherTeam(winner);
  const step = Math.ceil(Math.max(...had) / 3);
  const coins: Coins = [had[0], had[1]];
  if (had[winner] < had[loser]) coins[winner] = Math.min(had[loser], had[winner] + step);
  else coins[loser] = Math.max(OFFERS[setup.rules].fewestCoins, had[loser] - step);
  return coins.every((count, team) => count === had[team]) ? null : coins;
}

/** Coins for a closer rematch, by this match's teams, if it ends a run of wins by one player on the same footing. */
export async function adviseHeadStart(queries: Queries, match: StoredMatch): Promise<Coins | null> {
  const { state, seats } = match;
  const winner = endingOf(match)?.winner ?? null;
  if (winner === null || seats.length !== 2 || !OFFERS[state.setup.rules].handicap) return null;

  const latest = await latestBetween(queries, match);
  const run = latest.filter((each) => {
    const team = seatOf(each, seats[winner].playerId as string).seat as Team;
    return endingOf(each)?.winner === team && burdenOf(each.state, team) === burdenOf(state, winner);
  });
  return run.length === RUN && run.some(({ id }) => id === match.id) ? evenedOut(state, winner) : null;
}
