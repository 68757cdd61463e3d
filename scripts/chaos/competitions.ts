// Leagues and knock-outs among the faults. All of a round's matches are resigned at once, on whichever nodes.
import type { CompetitionView } from '../../client/index.ts';
import { query } from '../../harness/postgres.ts';
import type { PushService } from '../../harness/push-service.ts';
import type { Random } from '../traffic.ts';
import { signUp } from './table.ts';

/** One competition as its players know it. `winners` are by match, as each resignation was acknowledged. */
export type Contest = { id: string; players: string[]; fixtures: number; winners: Map<string, string> };

export async function playCompetition(
  fetch: typeof globalThis.fetch,
  pushService: PushService,
  kind: CompetitionView['kind'],
  random: Random,
): Promise<Contest> {
  const size = 3 + random(kind === 'league' ? 3 : 8);
  const people = await Promise.all(Array.from({ length: size }, () => signUp(fetch, pushService)));
  const clients = new Map(people.map(({ id, client }) => [id, client]));
  const organiser = people[0].client;
  const { id, code } = await organiser.createCompetition({ name: 'Chaos', kind });
  await Promise.all(people.map(({ client }) => client.enterCompetition(code)));

  const winners = new Map<string, string>();
  for (let view = await organiser.startCompetition(id); ; view = await organiser.getCompetition(id)) {
    const inPlay = view.fixtures.filter(
      ({ status, matchId }) => status === 'playing' && !winners.has(matchId as string),
    );
    // It is over or, as the check will find, stuck.
    if (inPlay.length === 0) break;
    const resignations = inPlay.map(async ({ matchId, players }) => {
      const [loser, winner] = (random(2) ? players : [players[1], players[0]]) as string[];
      await clients.get(loser)?.resign(matchId as string);
      winners.set(matchId as string, winner);
    });
    await Promise.all(resignations);
  }
  return {
    id,
    players: [...clients.keys()],
    fixtures: kind === 'league' ? (size * (size - 1)) / 2 : size - 1,
    winners,
  };
}

type Stored = { status: string; matches: number; results: [string, string][] };

/** Each is over, with one match for each fixture, and each fixture has the result that its players were told. */
export async function checkContests(databaseUrl: string, contests: Contest[]): Promise<string[]> {
  const complaints: string[] = [];
  for (const { id, players, fixtures, winners } of contests) {
    const [stored] = await query<Stored>(
      databaseUrl,
      `SELECT status, (SELECT count(DISTINCT match_id)::int FROM seats WHERE player_id = ANY ($2::uuid[])) AS matches,
         (SELECT json_agg(ARRAY[match_id, fixtures.winner_id]) FROM fixtures WHERE competition_id = id) AS results
       FROM competitions WHERE id = $1`,
      [id, players],
    );
    const right = stored.results.filter(([matchId, winner]) => winners.get(matchId) === winner).length;
    if (stored.status === 'over' && [stored.matches, stored.results.length, right].every((n) => n === fixtures))
      continue;
    complaints.push(
      `Competition ${id} is ${stored.status}, with ${stored.matches} matches and ${right} right results for ${fixtures} fixtures.`,
    );
  }
  return complaints;
}
