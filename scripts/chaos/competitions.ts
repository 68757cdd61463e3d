// Competitions of every kind among the faults. All of a round's matches are resigned at once, on whichever nodes.
import type { CompetitionView } from '../../client/index.ts';
import { query } from '../../harness/postgres.ts';
import type { PushService } from '../../harness/push-service.ts';
import type { Random } from '../traffic.ts';
import { signUp } from './table.ts';

/** One competition as its players know it. `winners` are by match, as each resignation was acknowledged. */
export type Contest = { id: string; players: string[]; fixtures: number; winners: Map<string, string> };

export type Terms = Pick<CompetitionView, 'kind'> & { seats: 2 | 4 };

export const EVERY_KIND: Terms[] = [
  { kind: 'groups', seats: 2 },
  { kind: 'knock-out', seats: 4 },
  { kind: 'league', seats: 2 },
  { kind: 'knock-out', seats: 2 },
  { kind: 'groups', seats: 4 },
  { kind: 'league', seats: 4 },
];

/** Up to eleven in groups make one group or two, and then a final, or semi-finals too. */
function fixturesOf(kind: Terms['kind'], size: number): number {
  const meetings = (count: number): number => (count * (count - 1)) / 2;
  if (kind !== 'groups') return kind === 'league' ? meetings(size) : size - 1;
  return size < 6 ? meetings(size) + 1 : meetings(Math.floor(size / 2)) + meetings(Math.ceil(size / 2)) + 3;
}

/** Half enter by the code, and half take the places that a list has made. In doubles, partners are drawn. */
export async function playCompetition(
  fetch: typeof globalThis.fetch,
  pushService: PushService,
  { kind, seats }: Terms,
  random: Random,
): Promise<Contest> {
  const size = 3 + random(kind === 'league' ? 3 : kind === 'groups' ? 5 : 8);
  const people = await Promise.all(Array.from({ length: (size * seats) / 2 }, () => signUp(fetch, pushService)));
  const clients = new Map(people.map(({ id, client }) => [id, client]));
  const organiser = people[0].client;
  const { id, code } = await organiser.createCompetition({ name: 'Chaos', kind, match: { seats } });
  const listed = people.slice(Math.ceil(people.length / 2));
  const { entrants } = await organiser.enterRoster(id, listed.map(() => 'Asha').join('\n'));
  await Promise.all(
    people.map((person) => {
      const link = entrants[listed.indexOf(person)]?.url;
      return link ? person.client.claimPlace(new URL(link).hash.slice(1)) : person.client.enterCompetition(code);
    }),
  );

  const winners = new Map<string, string>();
  for (let view = await organiser.startCompetition(id); ; view = await organiser.getCompetition(id)) {
    const inPlay = view.fixtures.filter(
      ({ status, matchId }) => status === 'playing' && !winners.has(matchId as string),
    );
    // It is over or, as the check will find, stuck.
    if (inPlay.length === 0) break;
    const playersOf = new Map(view.entrants.map((entrant) => [entrant.id, entrant.players]));
    const resignations = inPlay.map(async ({ matchId, players }) => {
      const [loser, winner] = (random(2) ? players : [players[1], players[0]]) as string[];
      await clients.get(playersOf.get(loser)?.[random(seats / 2)].id as string)?.resign(matchId as string);
      winners.set(matchId as string, winner);
    });
    await Promise.all(resignations);
  }
  return { id, players: [...clients.keys()], fixtures: fixturesOf(kind, size), winners };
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
