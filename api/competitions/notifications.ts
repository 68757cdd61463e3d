// Who is told of each thing that happens in a competition.
import type { Context } from '../core/context.ts';
import type { NewJob } from '../core/jobs/outbox.ts';
import type { Content } from '../notifications/kinds/all.ts';
import { jobsOf } from '../notifications/transports.ts';
import {
  type Competition,
  type CompetitionEvent,
  type Draft,
  type Fixture,
  findEntrant,
  finishByOf,
  isInPlay,
  isSettled,
} from './competition.ts';

/** A host app hears of everything. An alert is for what the player would not learn from a match's own. */
type Addressed = { playerId: string; content: Content; alerts: boolean; fixture?: Fixture };

function recipientsOf(competition: Competition, event: CompetitionEvent): Addressed[] {
  const { entrants, fixtures, organiser } = competition;
  const staying = entrants.filter(({ withdrawn }) => !withdrawn).map(({ playerId }) => playerId);
  const toBoth = (fixture: Fixture, content: Content, alerts: (seat: number) => boolean): Addressed[] =>
    fixture.players.flatMap((playerId, seat) =>
      playerId ? { playerId, content, alerts: alerts(seat) && staying.includes(playerId), fixture } : [],
    );

  switch (event.type) {
    case 'started': {
      const playing = new Set(fixtures.filter(isInPlay).flatMap(({ players }) => players));
      const content = { kind: 'competition.started' } as const;
      return staying.map((playerId) => ({ playerId, content, alerts: !playing.has(playerId) }));
    }
    case 'fixture':
      // Whoever breaks is told that it is their turn.
      return toBoth(event.fixture, { kind: 'competition.fixture' }, (seat) => seat > 0);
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
      const everyone =
        organiser && !findEntrant(competition, organiser.playerId) ? [...staying, organiser.playerId] : staying;
      const content = { kind: `competition.${event.type}` } as const;
      return everyone.map((playerId) => ({ playerId, content, alerts: true }));
    }
  }
}

export function jobsFor({ competition, events }: Draft, { settings }: Context): NewJob[] {
  return events
    .flatMap((event) => recipientsOf(competition, event))
    .filter(({ playerId }) => !findEntrant(competition, playerId)?.deleted)
    .flatMap(({ playerId, content, alerts, fixture }) => {
      const { winner } = fixture ?? competition;
      const envelope = {
        playerId,
        who: fixture ? fixture.players.find((id) => id !== playerId) : winner,
        matchId: fixture?.matchId ?? null,
        deadline: fixture ? finishByOf(competition, fixture.round) : null,
        metadata: competition.metadata,
        competition: { id: competition.id, round: fixture?.round ?? null, winner },
      };
      return jobsOf({ ...envelope, ...content }, settings, alerts ? 'all' : 'events');
    });
}
