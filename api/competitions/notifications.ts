// Who is told of each thing that happens in a competition.
import { HOUR } from '../core/clock.ts';
import type { NewJob } from '../core/jobs/outbox.ts';
import type { MatchContext } from '../matches/change.ts';
import type { CompetitionFact, CompetitionNotice } from '../notifications/competitions.ts';
import {
  type CompetitionEvent,
  type Draft,
  type Entrant,
  entrantOf,
  type Fixture,
  findEntrant,
  finishByOf,
  isInPlay,
  isSettled,
  type Person,
} from './competition.ts';

/** A host app hears of everything. A push is for what the player would not learn from a match's own. */
type Telling = { to: Person; fact: CompetitionFact; isPushed: boolean; fixture?: Fixture };

function tellingsOf({ competition, now }: Draft, event: CompetitionEvent): Telling[] {
  const { entrants, fixtures, organiser } = competition;
  const hoursLeft = (round: number): number => Math.ceil((finishByOf(competition, round) - now) / HOUR);
  const staying = entrants.filter(({ withdrawn }) => !withdrawn);
  const everyone = organiser && !findEntrant(competition, organiser.playerId) ? [...staying, organiser] : staying;
  const toBoth = (
    fixture: Fixture,
    tell: (to: Entrant, opponent: string | null) => [CompetitionFact, boolean],
  ): Telling[] => {
    const pair = fixture.players.map((id) => entrantOf(competition, id));
    return pair.map((to, seat) => {
      const { name, deleted } = pair[1 - seat];
      const [fact, isPushed] = tell(to, deleted ? null : name);
      return { to, fact, isPushed: isPushed && !to.withdrawn, fixture };
    });
  };

  switch (event.type) {
    case 'started': {
      const playing = new Set(fixtures.filter(isInPlay).flatMap(({ players }) => players));
      return staying.map((to) => ({ to, fact: { type: 'started' }, isPushed: !playing.has(to.playerId) }));
    }
    case 'fixture': {
      const { round, players } = event.fixture;
      // Whoever breaks is told that it is their turn.
      return toBoth(event.fixture, (to, opponent) => [
        { type: 'fixture', round, opponent, hoursLeft: hoursLeft(round) },
        to.playerId !== players[0],
      ]);
    }
    case 'result': {
      const { winner, decidedBy } = event.fixture;
      const isNews = decidedBy === 'walkover' || decidedBy === 'awarded' || decidedBy === 'no-result';
      return toBoth(event.fixture, (to, opponent) => [
        { type: 'result', opponent, won: winner ? winner === to.playerId : null, decidedBy: decidedBy as string },
        isNews,
      ]);
    }
    case 'reminder':
    case 'extended': {
      const { type, round } = event;
      return fixtures
        .filter((fixture) => fixture.round === round && !isSettled(fixture) && !fixture.players.includes(null))
        .flatMap((fixture) =>
          toBoth(fixture, (_, opponent) => [{ type, round, opponent, hoursLeft: hoursLeft(round) }, true]),
        );
    }
    case 'ended': {
      const winner = findEntrant(competition, competition.winner);
      return everyone.map((to) => ({
        to,
        fact: { type: 'ended', winner: winner?.name ?? null, won: to.playerId === winner?.playerId },
        isPushed: true,
      }));
    }
    case 'cancelled':
      return everyone.map((to) => ({ to, fact: { type: 'cancelled' }, isPushed: true }));
  }
}

export function jobsFor(draft: Draft, { webhooks }: MatchContext): NewJob[] {
  const { id, name, metadata } = draft.competition;
  return draft.events
    .flatMap((event) => tellingsOf(draft, event))
    .filter(({ to }) => !findEntrant(draft.competition, to.playerId)?.deleted)
    .flatMap(({ to, fact, isPushed, fixture }): NewJob[] => {
      const payload: CompetitionNotice = {
        competition: { id, name, metadata },
        player: { id: to.playerId, name: to.name, externalId: to.externalId },
        matchId: fixture?.matchId ?? null,
        round: fixture?.round ?? null,
        winner: fixture ? fixture.winner : draft.competition.winner,
        fact,
      };
      const push: NewJob[] = isPushed ? [{ kind: 'push', playerId: to.playerId, payload }] : [];
      return webhooks ? [...push, { kind: 'webhook', lane: 'webhook', payload }] : push;
    });
}
