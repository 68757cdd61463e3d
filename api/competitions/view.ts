import type { Context } from '../core/context.ts';
import { type Competition, type Entrant, type Fixture, findEntrant, isInPlay, isSettled } from './competition.ts';
import { isFinal } from './corrections.ts';
import { labelsOf } from './labels.ts';
import { mostEntrants } from './organise.ts';
import type { CompetitionInvite, CompetitionView, FixtureView, FollowedCompetition } from './schemas.ts';
import { standingsOf } from './standings.ts';
import { readWaiting, type Waiting } from './waiting.ts';

type Viewer = Pick<Context, 'prisma' | 'clock'>;
type Terms = Pick<CompetitionView, 'name' | 'kind' | 'status' | 'match' | 'roundDays' | 'mostEntrants'>;

const iso = (time: number): string => new Date(time).toISOString();

function termsOf({ name, kind, status, options, roundDays }: Competition): Terms {
  return { name, kind, status, match: options, roundDays, mostEntrants: mostEntrants(kind) };
}

function entrantView(entrant: Entrant, label: string): CompetitionView['entrants'][number] {
  const { playerId: id, name, coins, withdrawn, deleted } = entrant;
  return { id, name, label, ...(coins && { coins }), ...(withdrawn && { withdrawn }), ...(deleted && { deleted }) };
}

/** A match that was stopped, as by an award, has no replay. */
async function readCancelled(prisma: Viewer['prisma'], competitionId: string): Promise<Set<string>> {
  const matches = await prisma.match.findMany({
    where: { fixture: { competitionId }, status: 'cancelled' },
    select: { id: true },
  });
  return new Set(matches.map(({ id }) => id));
}

function fixtureView(
  fixture: Fixture,
  waiting: Waiting | undefined,
  cancelled: Set<string>,
): Omit<FixtureView, 'final'> {
  const { number, round, slot, players, matchId, winner, decidedBy, score, reason } = fixture;
  return {
    ...{ number, round, slot, players, matchId, winner, decidedBy, score, reason },
    status: isSettled(fixture) ? 'settled' : waiting ? 'playing' : 'waiting',
    watchable: matchId !== null && !cancelled.has(matchId),
    waitedSeconds: waiting?.taken ?? fixture.waited,
    waitingOn: waiting ? [players[waiting.heldBy] as string] : [],
    waitingSince: waiting ? iso(waiting.since) : null,
  };
}

/** What every entrant and the organiser see alike. It does not change with the time alone, so a page can ask if it has. */
export async function viewOf({ prisma, clock }: Viewer, competition: Competition): Promise<CompetitionView> {
  const { id, code, inviteToken, status, organiser, entrants, fixtures, winner, followToken, endedAt, metadata } =
    competition;
  const inPlay = status === 'playing' ? fixtures.filter(isInPlay).map(({ matchId }) => matchId as string) : [];
  const waiting = await readWaiting(prisma, inPlay);
  const cancelled = await readCancelled(prisma, id);
  const labels = labelsOf(entrants);
  const now = clock().getTime();
  return {
    ...{ id, code, inviteToken, ...termsOf(competition), winner, followToken },
    organiser: organiser && { id: organiser.playerId, name: organiser.name },
    entrants: entrants.map((entrant) => entrantView(entrant, labels.get(entrant.playerId) as string)),
    rounds: competition.finishBy.map((date, index) => ({ round: index + 1, finishBy: iso(date) })),
    fixtures: fixtures.map((fixture) => ({
      ...fixtureView(fixture, waiting.get(fixture.matchId ?? ''), cancelled),
      final: isFinal(competition, fixture, now),
    })),
    standings: standingsOf(competition),
    createdAt: iso(competition.createdAt),
    expiresAt: status === 'open' ? iso(competition.expiresAt) : null,
    endedAt: endedAt === null ? null : iso(endedAt),
    ...(metadata && { metadata: JSON.parse(metadata) }),
  };
}

/** What anyone with the link may see: nothing that lets them enter, or outlasts the link. */
export async function followedViewOf(viewer: Viewer, competition: Competition): Promise<FollowedCompetition> {
  const { id, code, inviteToken, followToken, metadata, fixtures, ...view } = await viewOf(viewer, competition);
  return { ...view, fixtures: fixtures.map(({ matchId, ...fixture }) => fixture) };
}

export function inviteOf(competition: Competition, playerId: string | undefined): CompetitionInvite {
  const isEntrant = playerId !== undefined && findEntrant(competition, playerId) !== undefined;
  const isNamed = isEntrant || competition.status === 'open';
  return {
    ...termsOf(competition),
    name: isNamed ? competition.name : '',
    organiser: isNamed ? (competition.organiser?.name ?? null) : null,
    entrantCount: competition.entrants.length,
    competitionId: isEntrant ? competition.id : null,
  };
}
