import { teamOf } from '../../shared-sim/internal.ts';
import type { Context } from '../core/context.ts';
import {
  type Competition,
  type Entrant,
  type Fixture,
  findMember,
  isInPlay,
  isSettled,
  type Member,
  nameOf,
  seatingOf,
} from './competition.ts';
import { isFinal } from './corrections.ts';
import { mostEntrants, sizeOf } from './entries.ts';
import { labelsOf } from './labels.ts';
import { hasLatePlace } from './late-entry.ts';
import { planOf } from './plan.ts';
import type { CompetitionInvite, CompetitionView, FixtureView, FollowedCompetition } from './schemas.ts';
import { groupTables, standingsOf } from './standings.ts';
import { readWaiting, type Waiting } from './waiting.ts';

type Viewer = Pick<Context, 'prisma' | 'clock'>;
type Terms = Pick<CompetitionView, 'name' | 'kind' | 'status' | 'match' | 'roundDays' | 'mostEntrants'>;

const iso = (time: number): string => new Date(time).toISOString();

function termsOf({ name, kind, status, options, roundDays }: Competition): Terms {
  return { name, kind, status, match: options, roundDays, mostEntrants: mostEntrants(kind) };
}

type EntrantView = CompetitionView['entrants'][number];

function memberView({ playerId: id, name, unclaimed, allowsLink, deleted }: Member): EntrantView['players'][number] {
  return { id, name, ...(unclaimed && { unclaimed }), ...(allowsLink && { allowsLink }), ...(deleted && { deleted }) };
}

function entrantView(entrant: Entrant, label: string): EntrantView {
  const { id, members, coins, withdrawn } = entrant;
  const deleted = members.every((member) => member.deleted);
  const marks = { ...(coins && { coins }), ...(withdrawn && { withdrawn }), ...(deleted && { deleted }) };
  return { id, name: nameOf(entrant), label, players: members.map(memberView), ...marks };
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
  competition: Competition,
  fixture: Fixture,
  waiting: Waiting | undefined,
  cancelled: Set<string>,
): Omit<FixtureView, 'final'> {
  const { number, round, slot, players, matchId, winner, decidedBy, score, reason } = fixture;
  return {
    ...{ number, round, slot, players, matchId, winner, decidedBy, score, reason },
    group: fixture.group === null ? null : fixture.group + 1,
    status: isSettled(fixture) ? 'settled' : waiting ? 'playing' : 'waiting',
    watchable: matchId !== null && !cancelled.has(matchId),
    waitedSeconds: waiting?.taken ?? fixture.waited,
    waitingOn: waiting ? [players[teamOf(waiting.heldBy)] as string] : [],
    waitingOnPlayer: waiting ? seatingOf(competition, fixture)[waiting.heldBy].playerId : null,
    waitingSince: waiting ? iso(waiting.since) : null,
  };
}

/** What every entrant and the organiser see alike. A new table that it reads must join the stamp in `kept-views.ts`. */
export async function viewOf({ prisma, clock }: Viewer, competition: Competition): Promise<CompetitionView> {
  const { id, code, inviteToken, status, organiser, entrants, fixtures, winner, followToken, endedAt, metadata } =
    competition;
  const inPlay = status === 'playing' ? fixtures.filter(isInPlay).map(({ matchId }) => matchId as string) : [];
  const waiting = await readWaiting(prisma, inPlay);
  const cancelled = await readCancelled(prisma, id);
  const labels = labelsOf(entrants);
  const now = clock().getTime();
  // A group's results become final together.
  const oneOfEachGroup = new Map(
    fixtures.flatMap((each) => (each.group === null ? [] : [[each.group, each] as const])),
  );
  const finalGroups = new Set(
    [...oneOfEachGroup].flatMap(([group, each]) => (isFinal(competition, each, now) ? group : [])),
  );
  return {
    ...{ id, code, inviteToken, ...termsOf(competition), winner, followToken },
    organiser: organiser && { id: organiser.playerId, name: organiser.name },
    entrants: entrants.map((entrant) => entrantView(entrant, labels.get(entrant.id) as string)),
    rounds: competition.finishBy.map((date, index) => ({ round: index + 1, finishBy: iso(date) })),
    fixtures: fixtures.map((fixture) => ({
      ...fixtureView(competition, fixture, waiting.get(fixture.matchId ?? ''), cancelled),
      final: fixture.group === null ? isFinal(competition, fixture, now) : finalGroups.has(fixture.group),
    })),
    standings: standingsOf(competition),
    groups: groupTables(competition),
    plan: planOf(competition),
    removed: competition.turnedAway.map(({ playerId, name }) => ({ id: playerId, name })),
    takesLateEntries: entrants.length < mostEntrants(competition.kind) && hasLatePlace(competition, now),
    createdAt: iso(competition.createdAt),
    expiresAt: status === 'open' ? iso(competition.expiresAt) : null,
    endedAt: endedAt === null ? null : iso(endedAt),
    ...(metadata && { metadata: JSON.parse(metadata) }),
  };
}

/** What anyone with the link may see: nothing that lets them enter, or outlasts the link. */
export function followedViewOf(whole: CompetitionView): FollowedCompetition {
  const { id, code, inviteToken, followToken, metadata, removed, takesLateEntries, fixtures, ...view } = whole;
  return { ...view, fixtures: fixtures.map(({ matchId, ...fixture }) => fixture) };
}

export function inviteOf(competition: Competition, playerId: string | undefined): CompetitionInvite {
  const isEntrant = playerId !== undefined && findMember(competition, playerId) !== undefined;
  const isNamed = isEntrant || competition.status === 'open';
  return {
    ...termsOf(competition),
    name: isNamed ? competition.name : '',
    organiser: isNamed ? (competition.organiser?.name ?? null) : null,
    entrantCount: Math.floor(sizeOf(competition)),
    competitionId: isEntrant ? competition.id : null,
  };
}
