// Turning players, and bare names, into members.
import { randomUUID } from 'node:crypto';
import { insertRows } from '../core/db/insert.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { because } from '../core/refusals.ts';
import { digest, randomToken } from '../core/secrets.ts';
import { requireReachable } from '../players/blocks.ts';
import { lockPlayers } from '../players/lock.ts';
import {
  type Competition,
  type Draft,
  entrantOf,
  findEntrant,
  findMember,
  type Member,
  membersOf,
  type Receipt,
} from './competition.ts';
import { enter } from './entries.ts';
import { isAlone, pairUp, requireDoubles } from './pairs.ts';
import { reinstate } from './substitutes.ts';

/** By id. Under the players' locks, so that neither a deletion nor another entry can slip past it. */
export async function admitPeople(
  transaction: Queries,
  playerIds: string[],
  competitionId: string,
): Promise<Map<string, Member>> {
  if ((await lockPlayers(transaction, playerIds)).length > 0) throw new Problem('player_not_found');
  const rows = await transaction.$queryRaw<(Member & { unfinished: number })[]>`
    SELECT id AS "playerId", name, external_id AS "externalId", suspended, unclaimed, deleted, false AS "allowsLink",
      NULL AS receipt, (extract(epoch FROM created_at) * 1000)::float8 AS since,
      ARRAY (SELECT blocked_id::text FROM blocks WHERE player_id = players.id) AS blocked,
      coalesce(unfinished, 0)::int AS unfinished
    FROM players LEFT JOIN (
      SELECT player_id AS id, count(*) AS unfinished FROM (
        SELECT organiser_id AS player_id, id FROM competitions WHERE organiser_id = ANY (${playerIds}::uuid[])
        UNION SELECT player_id, competition_id FROM entrants WHERE player_id = ANY (${playerIds}::uuid[]) AND NOT withdrawn
      ) parts JOIN competitions USING (id) WHERE id <> ${competitionId}::uuid AND ended_at IS NULL GROUP BY 1
    ) counted USING (id) WHERE id = ANY (${playerIds}::uuid[])`;
  if (rows.some(({ unfinished }) => unfinished >= limit.unfinishedCompetitions)) {
    throw new Problem('limit_reached', because('unfinishedCompetitions', { most: limit.unfinishedCompetitions }));
  }
  return new Map(rows.map(({ unfinished, ...member }) => [member.playerId, member]));
}

export async function admitPerson(transaction: Queries, playerId: string, competitionId: string): Promise<Member> {
  const [member] = (await admitPeople(transaction, [playerId], competitionId)).values();
  if (!member) throw new Problem('player_not_found');
  return member;
}

/** As `admitPerson`, for someone who is to play, and so must have no block with the organiser. */
export async function admitMember(
  transaction: Queries,
  { id, organiser }: Competition,
  playerId: string,
): Promise<Member> {
  const member = await admitPerson(transaction, playerId, id);
  if (organiser) await requireReachable(transaction, playerId, [organiser]);
  return member;
}

/** Each is a player whom nobody can be until their link is opened, so that their matches need not wait for that. */
export async function makeMembers(
  transaction: Queries,
  { competition, now }: Draft,
  names: string[],
  receipt: Receipt | null,
): Promise<Member[]> {
  const members = names.map((name, index) => ({
    ...{ playerId: randomUUID(), name, externalId: null, deleted: false, suspended: false, blocked: [] },
    // A millisecond apart, so that namesakes are numbered in the list's order.
    ...{ unclaimed: true, allowsLink: true, receipt, since: now - names.length + index },
  }));
  const players = members.map(({ playerId: id, name, since }) => ({
    ...{ id, name, unclaimed: true, listed: false },
    createdAt: new Date(since),
  }));
  await insertRows(transaction, 'players', players);
  const leave = { opponentId: competition.id, allowed: true, answeredAt: new Date(now) };
  const leaves = members.map(({ playerId }) => ({ playerId, salt: randomToken(), ...leave }));
  await insertRows(transaction, 'seat_links', leaves);
  return members;
}

export function receiptOf(key: string | undefined, body: unknown): Receipt | null {
  return key === undefined ? null : { key: digest(key), body: digest(JSON.stringify(body)) };
}

/** Those whom an earlier request with this key named. */
export function namedBefore(competition: Competition, receipt: Receipt | null): Member[] {
  const named = receipt ? membersOf(competition).filter((member) => member.receipt?.key === receipt.key) : [];
  if (named.some((member) => member.receipt?.body !== receipt?.body)) throw new Problem('key_reused');
  return named;
}

/** One player, or a pair. Any who is in it already stays, and is given the other as a partner. Some may be `admitted` already. */
export async function admitEntrant(
  draft: Draft,
  transaction: Queries,
  playerIds: string[],
  { late = false, admitted = new Map<string, Member>() } = {},
): Promise<void> {
  const { competition } = draft;
  if (playerIds.length > 1) requireDoubles(competition);
  if (new Set(playerIds).size < playerIds.length)
    throw new Problem('invalid_setup', 'A pair needs two different players.');
  const arriving: Member[] = [];
  for (const id of playerIds)
    if (!findMember(competition, id))
      arriving.push(admitted.get(id) ?? (await admitMember(transaction, competition, id)));
  if (arriving.length > 1) await requireReachable(transaction, playerIds[0], [arriving[1]]);
  if (arriving.length > 0) enter(draft, arriving, { late });
  if (new Set(playerIds.map((id) => findEntrant(competition, id))).size > 1) pairUp(draft, playerIds);
}

/** A player enters by the code, perhaps with the name of a partner. Once they have one, a repeat changes nothing. */
export async function enterSelf(draft: Draft, transaction: Queries, playerId: string, partner?: string): Promise<void> {
  const { competition } = draft;
  if (partner) requireDoubles(competition);
  await admitEntrant(draft, transaction, [playerId]);
  if (!partner || !isAlone(competition, entrantOf(competition, playerId))) return;
  const { id } = enter(draft, await makeMembers(transaction, draft, [partner], null));
  pairUp(draft, [playerId, id]);
}

/** Undoes a removal or a withdrawal. Someone who was removed before the start enters afresh. */
export async function readmit(draft: Draft, transaction: Queries, id: string): Promise<void> {
  const { competition } = draft;
  const { turnedAway } = competition;
  if (turnedAway.some(({ playerId }) => playerId === id)) {
    competition.turnedAway = turnedAway.filter(({ playerId }) => playerId !== id);
    return admitEntrant(draft, transaction, [id], { late: true });
  }
  const entrant = entrantOf(competition, id);
  if (!entrant.withdrawn) return;
  for (const { playerId } of entrant.members) await admitMember(transaction, competition, playerId);
  reinstate(draft, entrant);
}
