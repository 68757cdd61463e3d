// Who has which match open is kept in the database, so that every node knows and none has to remember.

import { later, SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import { announcePresence } from '../core/db/broadcast.ts';
import { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Identity } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';

/** Someone who has the match open and may still see it. A watcher has no seat, and a polling page no node. */
export type Attendee = { id: string; nodeId: string | null; seat: number | null; visible: boolean };

export function listAttendees(queries: Queries, matchId: string): Promise<Attendee[]> {
  return queries.$queryRaw<Attendee[]>`
    SELECT presence.id, node_id AS "nodeId", seat, visible
    FROM presence LEFT JOIN seats USING (match_id, player_id)
    WHERE match_id = ${matchId}::uuid
      AND (player_id IS NULL OR (seat IS NOT NULL AND EXISTS (
        SELECT FROM sessions JOIN players ON players.id = sessions.player_id WHERE sessions.id = session_id AND NOT suspended
      )))`;
}

export function presentSeats(attendees: Attendee[]): number[] {
  return [...new Set(attendees.flatMap(({ seat, visible }) => (seat !== null && visible ? seat : [])))].sort();
}

const remove = (queries: Queries, condition: Prisma.Sql): Promise<void> =>
  announcePresence(queries, Prisma.sql`DELETE FROM presence WHERE ${condition} RETURNING match_id`);

export const removeAttendees = (queries: Queries, ids: string[]): Promise<void> =>
  remove(queries, Prisma.sql`id = ANY (${ids}::text[])`);

export const removeWatchers = (queries: Queries, matchId: string): Promise<void> =>
  remove(queries, Prisma.sql`match_id = ${matchId}::uuid AND player_id IS NULL`);

export const removeLapsedPolls = (queries: Queries, now: Date): Promise<void> =>
  remove(queries, Prisma.sql`expires_at <= ${now}`);

export const removeNodesAttendees = (queries: Queries, nodeIds: string[]): Promise<void> =>
  remove(queries, Prisma.sql`node_id = ANY (${nodeIds}::uuid[])`);

export const setVisible = (queries: Queries, id: string, visible: boolean): Promise<void> =>
  announcePresence(queries, Prisma.sql`UPDATE presence SET visible = ${visible} WHERE id = ${id} RETURNING match_id`);

export const pollId = (sessionId: string, matchId: string): string => `${sessionId} ${matchId}`;

/** For a page whose socket is blocked: it counts as present for a while after each poll. */
export function notePoll({ prisma, clock }: Context, matchId: string, who: Identity, visible: boolean): Promise<void> {
  const { playerId, sessionId } = who;
  const poll = Prisma.sql`
    INSERT INTO presence (id, match_id, player_id, session_id, visible, expires_at)
    VALUES (${pollId(sessionId, matchId)}, ${matchId}::uuid, ${playerId}::uuid, ${sessionId}::uuid, ${visible},
      ${later(clock(), limit.pollPresenceSeconds * SECOND)})
    ON CONFLICT (id) DO UPDATE SET visible = excluded.visible, expires_at = excluded.expires_at
    RETURNING match_id`;
  return announcePresence(prisma, poll);
}
