// Keeps `pair_matches`, the index of each pair's ended matches. It holds no words, and a row goes with its match.
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Change, Effects } from '../../matches/change.ts';
import { sharedWrite } from '../../matches/shared-writes.ts';
import { hasEnded, type StoredMatch } from '../../matches/stored-match.ts';

/** Tells the nodes that there is a match to replay. */
export type FiledBroadcast = { kind: 'filed'; matchId: string };

/** A match that was called off belongs to their story if it had begun. A voided one does not. */
export const isRemembered = ({ status, ending, seq }: StoredMatch): boolean =>
  status === 'over' || (status === 'cancelled' && ending !== 'voided' && seq > 0);

const WON = Prisma.sql`
  CASE WHEN counted AND mine.seat % 2 <> theirs.seat % 2 THEN (state->'result'->>'winner')::int = mine.seat % 2 END`;

/** Takes those of these matches that belong, by the rule of `isRemembered`. */
function file(queries: Queries, ids: string[]): Promise<number> {
  return queries.$executeRaw`
    INSERT INTO pair_matches (match_id, player_id, opponent_id, ended_at, won, friendly, asked)
    SELECT matches.id, mine.player_id, theirs.player_id, ended_at,
      ${WON},
      NOT rated AND setup->>'seats' = '2' AND NOT EXISTS (SELECT FROM fixtures WHERE match_id = matches.id),
      question IS NOT NULL
    FROM matches
    JOIN seats mine ON mine.match_id = matches.id AND NOT mine.pending
    JOIN seats theirs ON theirs.match_id = matches.id AND NOT theirs.pending AND theirs.seat <> mine.seat
    JOIN players me ON me.id = mine.player_id AND NOT me.deleted
    JOIN players them ON them.id = theirs.player_id AND NOT them.deleted
    WHERE matches.id = ANY (ARRAY (SELECT unnest(${ids}::uuid[])))
      AND (status = 'over' OR (status = 'cancelled' AND ending <> 'voided' AND seq > 0))
    ORDER BY 1, 2, 3 ON CONFLICT DO NOTHING`;
}

const fileEnded = sharedWrite(file);

/** Few enough that one statement holds nobody up, even on the embedded database's single session. */
const FILED_AT_ONCE = 200;

/** Files the matches that a player had before there was an index. It may be cut short, or run twice at once. */
export async function fileEarlierMatches(queries: Queries, playerId: string): Promise<void> {
  const seats = await queries.seat.findMany({ where: { playerId }, select: { matchId: true } });
  for (let start = 0; start < seats.length; start += FILED_AT_ONCE) {
    const ids = seats.slice(start, start + FILED_AT_ONCE).map(({ matchId }) => matchId);
    await file(queries, ids);
  }
  // Rows that an ending match holds are left for the next run, since waiting for them could deadlock.
  await queries.$executeRaw`
    UPDATE opponents SET filed = true WHERE player_id = ${playerId}::uuid AND opponent_id = ANY (ARRAY (
      SELECT opponent_id FROM opponents WHERE player_id = ${playerId}::uuid AND NOT filed FOR UPDATE SKIP LOCKED
    ))`;
}

/** Its days leave the pair's too, but for those that another of their matches has. */
async function takeOut(transaction: Queries, { id, createdAt }: StoredMatch): Promise<void> {
  await transaction.$executeRaw`
    WITH gone AS (DELETE FROM pair_matches WHERE match_id = ${id}::uuid RETURNING player_id, opponent_id, days)
    UPDATE opponents SET days = ARRAY (
      (SELECT unnest(opponents.days) EXCEPT SELECT unnest(gone.days))
      UNION SELECT unnest(other.days) FROM pair_matches other
        WHERE (other.player_id, other.opponent_id) = (gone.player_id, gone.opponent_id) AND match_id <> ${id}::uuid
          AND ended_at >= ${createdAt}::timestamptz - interval '2 days'
    ) FROM gone WHERE (opponents.player_id, opponents.opponent_id) = (gone.player_id, gone.opponent_id)`;
}

function recount(transaction: Queries, matchId: string): Promise<number> {
  return transaction.$executeRaw`
    UPDATE pair_matches SET won = ${WON} FROM matches, seats mine, seats theirs
    WHERE pair_matches.match_id = ${matchId}::uuid AND matches.id = pair_matches.match_id
      AND (mine.match_id, mine.player_id) = (matches.id, pair_matches.player_id)
      AND (theirs.match_id, theirs.player_id) = (matches.id, pair_matches.opponent_id)`;
}

/** It writes only when a match ends, is voided or overturned, or gains its question, and so never for an ordinary shot. */
export function fileForPairs({ before, match }: Change): Effects {
  if (!hasEnded(match) || match.seats.length === 1) return {};
  const [was, is] = [isRemembered(before), isRemembered(match)];
  if (is && !was) {
    const filed: FiledBroadcast = { kind: 'filed', matchId: match.id };
    return { broadcasts: [filed], writes: [fileEnded(match.id)] };
  }
  if (was && !is) return { writes: [(transaction) => takeOut(transaction, match)] };
  if (before.counted !== match.counted) return { writes: [(transaction) => recount(transaction, match.id)] };
  if (before.question || !match.question) return {};
  const asked = { where: { matchId: match.id }, data: { asked: true } };
  return { writes: [(transaction) => transaction.pairMatch.updateMany(asked)] };
}

export async function forgetPairs(transaction: Queries, playerId: string): Promise<void> {
  await transaction.$executeRaw`
    DELETE FROM pair_matches WHERE ${playerId}::uuid IN (player_id, opponent_id)
      AND match_id = ANY (ARRAY (SELECT match_id FROM seats WHERE player_id = ${playerId}::uuid))`;
}
