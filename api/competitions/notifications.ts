// Who is told of each thing that happens in a competition.
import type { Context } from '../core/context.ts';
import type { Queries } from '../core/db/queries.ts';
import type { NewJob } from '../core/jobs/outbox.ts';
import type { Content } from '../notifications/kinds/all.ts';
import { jobsOf } from '../notifications/transports.ts';
import {
  type Competition,
  type CompetitionEvent,
  type Draft,
  type Entrant,
  type Fixture,
  findMember,
  finishByOf,
  isInPlay,
  isSettled,
} from './competition.ts';

/** A host app hears of everything. An alert is for what the player would not learn from a match's own. */
type Addressed = { playerId: string; entrant?: Entrant; content: Content; alerts: boolean; fixture?: Fixture };
type ById = Map<string | null | undefined, Entrant>;

function toMembers(entrant: Entrant, content: Content, alerts: (place: number) => boolean): Addressed[] {
  return entrant.members.flatMap(({ playerId, deleted }, place) =>
    deleted ? [] : { playerId, entrant, content, alerts: alerts(place) && !entrant.withdrawn },
  );
}

function recipientsOf(competition: Competition, byId: ById, event: CompetitionEvent): Addressed[] {
  const { entrants, fixtures, organiser } = competition;
  const staying = entrants.filter(({ withdrawn }) => !withdrawn);
  const toBoth = (fixture: Fixture, content: Content, alerts: (seat: number) => boolean): Addressed[] =>
    fixture.players
      .flatMap((id, side) =>
        id ? toMembers(byId.get(id) as Entrant, content, (place) => alerts(2 * place + side)) : [],
      )
      .map((addressed) => ({ ...addressed, fixture }));

  switch (event.type) {
    case 'started': {
      const playing = new Set(fixtures.filter(isInPlay).flatMap(({ players }) => players));
      return staying.flatMap((each) => toMembers(each, { kind: 'competition.started' }, () => !playing.has(each.id)));
    }
    case 'fixture':
      // Whoever breaks is told that it is their turn.
      return toBoth(event.fixture, { kind: 'competition.fixture' }, (seat) => seat > 0);
    case 'seated':
      return toBoth(event.fixture, { kind: 'competition.fixture' }, () => true).filter(
        ({ playerId }) => playerId === event.playerId,
      );
    case 'result': {
      const decidedBy = event.fixture.decidedBy as string;
      const alerts = ['walkover', 'awarded', 'no-result'].includes(decidedBy);
      return toBoth(event.fixture, { kind: 'competition.result', decidedBy }, () => alerts);
    }
    case 'reminder':
    case 'extended':
      return fixtures
        .filter((fixture) => fixture.round === event.round && !isSettled(fixture) && !fixture.players.includes(null))
        .flatMap((fixture) => toBoth(fixture, { kind: `competition.${event.type}` }, () => true));
    case 'ended':
    case 'cancelled': {
      const content = { kind: `competition.${event.type}` } as const;
      const told = staying.flatMap((each) => toMembers(each, content, () => true));
      if (!organiser || findMember(competition, organiser.playerId)) return told;
      return [...told, { playerId: organiser.playerId, content, alerts: true }];
    }
  }
}

export function jobsFor({ competition, events }: Draft, { settings }: Context): NewJob[] {
  const byId: ById = new Map(competition.entrants.map((entrant) => [entrant.id, entrant]));
  return events
    .flatMap((event) => recipientsOf(competition, byId, event))
    .flatMap(({ playerId, entrant, content, alerts, fixture }) => {
      const { winner } = fixture ?? competition;
      const [who, partner] =
        byId.get(fixture ? fixture.players.find((id) => id !== entrant?.id) : winner)?.members ?? [];
      const envelope = {
        playerId,
        who: who?.playerId ?? null,
        partner: partner?.playerId,
        matchId: fixture?.matchId ?? null,
        deadline: fixture ? finishByOf(competition, fixture.round) : null,
        metadata: competition.metadata,
        competition: { id: competition.id, round: fixture?.round ?? null, winner, entrant: entrant?.id },
      };
      return jobsOf({ ...envelope, ...content }, settings, alerts ? 'all' : 'events');
    });
}

const resultOf = ({ round, players, decidedBy, winner }: Fixture): string =>
  `${round} ${players} ${decidedBy} ${winner}`;

/** Quiet hours may still hold word of a result, or of a champion, that has just been corrected or taken back. */
export async function dropOverturnedAlerts(queries: Queries, before: Competition, after: Competition): Promise<void> {
  const standing = new Set(after.fixtures.filter(isSettled).map(resultOf));
  const overturned = before.fixtures.filter((fixture) => isSettled(fixture) && !standing.has(resultOf(fixture)));
  if (overturned.length === 0) return;
  const places = overturned.flatMap(({ round, players }) => players.map((id) => `${round} ${id}`));
  const isReopened = after.status !== before.status || after.winner !== before.winner;
  await queries.$executeRaw`
    DELETE FROM jobs WHERE kind <> 'webhook' AND payload->'competition'->>'id' = ${before.id}
      AND CASE payload->>'kind'
        WHEN 'competition.ended' THEN ${isReopened}::boolean
        WHEN 'competition.result' THEN concat_ws(' ', payload->'competition'->>'round',
          coalesce(payload->'competition'->>'entrant', payload->>'playerId')) = ANY (${places}::text[]) END`;
}
