// What nodes tell each other through LISTEN and NOTIFY. Any of it may be lost, and clients catch up from the record.
import type { Prisma } from './generated/client.ts';
import { direct, type Queries } from './queries.ts';

export const CHANNEL = 'carrom';

/** For what only one node needs to hear. */
export const channelOf = (nodeId: string): string => `${CHANNEL}_${nodeId.replaceAll('-', '')}`;

export type Addressed = { channel: string; payload: string };

/** In one commit, since commits that notify take turns on one lock. */
export async function publishAll(queries: Queries, items: Addressed[]): Promise<void> {
  await direct(queries)`
    SELECT count(pg_notify(channel, payload))::int
    FROM json_to_recordset(${JSON.stringify(items)}::json) AS item (channel text, payload text)`;
}

/** Inside a transaction, it goes out at the commit or not at all. */
export async function publish<Broadcast extends { kind: string; matchId: string }>(
  queries: Queries,
  broadcast: Broadcast,
): Promise<void> {
  await queries.$executeRaw`SELECT pg_notify(${CHANNEL}, ${JSON.stringify(broadcast)})`;
}

/** Runs a statement that yields `match_id`s, and has every node read again who has those matches open. */
export async function announcePresence(queries: Queries, statement: Prisma.Sql): Promise<void> {
  await queries.$executeRaw`
    WITH touched AS (${statement})
    SELECT pg_notify(${CHANNEL}, json_build_object('kind', 'presence', 'matchId', match_id)::text) FROM touched`;
}
