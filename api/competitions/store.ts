import { DAY } from '../core/clock.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { isUuid } from '../core/secrets.ts';
import { deadlineFromStore, deadlineToStore, type LostTime, NO_LOST_TIME } from '../matches/lost-time.ts';
import { endKeys } from '../players/seats/keys.ts';
import { type Competition, type Entrant, membersOf } from './competition.ts';
import { dueAt } from './progress.ts';

/** `lost` is what its dates were read by, and so are written by: an outage is given back to a round as to a turn. */
export type StoredCompetition = Competition & { lost: LostTime };

export const toStore = (time: number, lost: LostTime): Date => deadlineToStore(new Date(time), 'anytime', lost);
export const fromStore = (time: number, lost: LostTime): Date => deadlineFromStore(new Date(time), 'anytime', lost);

/** One statement, so that it sees one instant. */
export async function loadCompetition(queries: Queries, id: string): Promise<StoredCompetition> {
  if (!isUuid(id)) throw new Problem('competition_not_found');
  const [found] = await queries.$queryRaw<StoredCompetition[]>`
    SELECT id, name, kind, status, code, invite_token AS "inviteToken",
      follow_token AS "followToken", options, round_days AS "roundDays",
      finish_by AS "finishBy", round, reminded, winner_id AS winner, metadata,
      former_organisers::text[] AS "formerOrganisers",
      (SELECT coalesce(json_agg(json_build_object('playerId', players.id, 'name', players.name, 'externalId', external_id)
          ORDER BY array_position(turned_away, players.id)), '[]')
        FROM players WHERE players.id = ANY (turned_away) AND NOT deleted) AS "turnedAway",
      (extract(epoch FROM created_at) * 1000)::float8 AS "createdAt",
      (extract(epoch FROM due_at) * 1000)::float8 AS "expiresAt",
      (extract(epoch FROM started_at) * 1000)::float8 AS "startedAt",
      (extract(epoch FROM ended_at) * 1000)::float8 AS "endedAt",
      (SELECT lost FROM uptime WHERE uptime.id = 1),
      (SELECT json_build_object('playerId', players.id, 'name', players.name, 'externalId', external_id)
        FROM players WHERE players.id = organiser_id) AS organiser,
      (SELECT coalesce(json_agg(each_entrant), '[]') FROM (
        SELECT entrant_id AS id, coins, withdrawn, json_agg(json_build_object(
          'playerId', player_id, 'name', players.name, 'externalId', external_id, 'deleted', deleted, 'suspended', suspended,
          'unclaimed', unclaimed, 'receipt', receipt,
          'allowsLink', EXISTS (
            SELECT FROM seat_links WHERE (seat_links.player_id, opponent_id) = (players.id, competitions.id) AND allowed),
          'since', extract(epoch FROM players.created_at) * 1000,
          'blocked', ARRAY (SELECT blocked_id FROM blocks WHERE blocks.player_id = entrants.player_id)
        ) ORDER BY place) AS members
        FROM entrants JOIN players ON players.id = player_id WHERE competition_id = competitions.id
        GROUP BY seed, entrant_id, coins, withdrawn ORDER BY seed
      ) each_entrant) AS entrants,
      (SELECT coalesce(json_agg(each_fixture), '[]') FROM (
        SELECT number, fixtures.round, slot, group_no AS "group", ARRAY[first_id, second_id] AS players, match_id AS "matchId",
          matches_made AS "matchesMade", decided_by AS "decidedBy", fixtures.winner_id AS winner, score, waited, reason,
          awarded_by AS "awardedBy", by_withdrawal AS "byWithdrawal",
          decided_by IS NOT DISTINCT FROM 'played' OR EXISTS (
            SELECT FROM seats WHERE seats.match_id = fixtures.match_id AND has_shot) AS "hasShots"
        FROM fixtures WHERE competition_id = competitions.id ORDER BY fixtures.round, slot
      ) each_fixture) AS fixtures
    FROM competitions WHERE id = ${id}::uuid`;
  if (!found) throw new Problem('competition_not_found');
  const lost = found.lost ?? NO_LOST_TIME;
  // One that is being made has no date stored yet.
  const expiresAt = found.expiresAt
    ? fromStore(found.expiresAt, lost).getTime()
    : found.createdAt + limit.inviteDays * DAY;
  return { ...found, lost, expiresAt, finishBy: found.finishBy.map((time) => fromStore(time, lost).getTime()) };
}

/** Changes to one competition take turns, on any node, so each is decided on all that came before it. */
export async function lockCompetition(transaction: Queries, id: string): Promise<StoredCompetition> {
  if (isUuid(id)) await transaction.$executeRaw`SELECT FROM competitions WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return loadCompetition(transaction, id);
}

/** As JSON, the rows that are new or differ. */
function changedRows<Row>(before: Row[], after: Row[]): string | null {
  const known = new Set(before.map((row) => JSON.stringify(row)));
  const changed = after.filter((row) => !known.has(JSON.stringify(row)));
  return changed.length > 0 ? JSON.stringify(changed) : null;
}

/** One for each player. */
const entrantRows = (entrants: Entrant[]): object[] =>
  entrants.flatMap(({ id, members, coins, withdrawn }, index) =>
    members.map(({ playerId, receipt }, place) => ({
      ...{ playerId, id, place, coins, withdrawn, receipt },
      seed: index + 1,
    })),
  );

async function saveEntrants(transaction: Queries, before: Competition, after: Competition): Promise<void> {
  const { id, entrants } = after;
  const staying = new Set(membersOf(after).map(({ playerId }) => playerId));
  const gone = membersOf(before).flatMap(({ playerId }) => (staying.has(playerId) ? [] : playerId));
  if (gone.length > 0) {
    const playerId = { in: gone };
    await transaction.entrant.deleteMany({ where: { competitionId: id, playerId } });
    await transaction.seatLink.deleteMany({ where: { opponentId: id, playerId } });
    await endKeys(transaction, { scopeId: id, playerId });
  }
  const rows = changedRows(entrantRows(before.entrants), entrantRows(entrants));
  if (!rows) return;
  await transaction.$executeRaw`
    INSERT INTO entrants (competition_id, player_id, entrant_id, place, seed, coins, withdrawn, receipt)
    SELECT ${id}::uuid, new.* FROM json_to_recordset(${rows}::json)
      AS new ("playerId" uuid, id uuid, place int, seed int, coins int, withdrawn bool, receipt jsonb)
    ON CONFLICT (competition_id, player_id) DO UPDATE
      SET entrant_id = excluded.entrant_id, place = excluded.place, seed = excluded.seed, coins = excluded.coins,
        withdrawn = excluded.withdrawn, receipt = excluded.receipt`;
}

async function saveFixtures(transaction: Queries, before: Competition, { id, fixtures }: Competition): Promise<void> {
  const rows = changedRows(before.fixtures, fixtures);
  if (!rows) return;
  await transaction.$executeRaw`
    INSERT INTO fixtures AS old (competition_id, number, round, slot, first_id, second_id, match_id, matches_made, decided_by,
      winner_id, score, waited, reason, awarded_by, group_no, by_withdrawal)
    SELECT ${id}::uuid, number, round, slot, players[1], players[2], "matchId", "matchesMade", "decidedBy", winner, score,
      waited, reason, "awardedBy", "group", "byWithdrawal"
    FROM json_to_recordset(${rows}::json) AS new (number int, round int, slot int, players uuid[], "matchId" uuid,
      "matchesMade" int, "decidedBy" text, winner uuid, score int[], waited int[], reason text, "awardedBy" uuid,
      "group" int, "byWithdrawal" bool)
    ON CONFLICT (competition_id, number) DO UPDATE
      SET round = excluded.round, slot = excluded.slot, by_withdrawal = excluded.by_withdrawal,
        first_id = excluded.first_id, second_id = excluded.second_id, match_id = excluded.match_id,
        matches_made = excluded.matches_made, decided_by = excluded.decided_by, winner_id = excluded.winner_id,
        score = excluded.score, waited = excluded.waited, reason = excluded.reason, awarded_by = excluded.awarded_by,
        awaited_seat = CASE WHEN old.match_id = excluded.match_id THEN old.awaited_seat END,
        counted_to = CASE WHEN old.match_id = excluded.match_id THEN old.counted_to END,
        earlier_matches = old.earlier_matches || array_remove(ARRAY[nullif(old.match_id, excluded.match_id)], NULL)`;
}

export async function saveCompetition(
  transaction: Queries,
  before: StoredCompetition,
  after: Competition,
): Promise<void> {
  const { id, name, kind, status, followToken, round, reminded, turnedAway, startedAt, endedAt } = after;
  const due = dueAt(after);
  await transaction.competition.update({
    where: { id },
    data: {
      ...{ name, kind, status, followToken, round, reminded },
      turnedAway: turnedAway.map(({ playerId }) => playerId),
      formerOrganisers: after.formerOrganisers,
      organiserId: after.organiser?.playerId ?? null,
      winnerId: after.winner,
      finishBy: after.finishBy.map((time) => toStore(time, before.lost).getTime()),
      dueAt: due === null ? null : toStore(due, before.lost),
      startedAt: startedAt === null ? null : new Date(startedAt),
      endedAt: endedAt === null ? null : new Date(endedAt),
    },
    select: { id: true },
  });
  await saveEntrants(transaction, before, after);
  await saveFixtures(transaction, before, after);
}
