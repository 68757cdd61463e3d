// The list of changed matches, for a host that has missed events.
//
// A number taken by the writer could commit after a higher one had been read, and be skipped for good. So writers
// take none: a match whose rev has moved on is simply unnumbered. Readers number those that have committed, one
// reader at a time, so that numbers become visible in order. It also costs a shot no statement.
import type { Context } from '../core/context.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { loadInOrder } from '../matches/listing.ts';
import { hostedViewOf } from './hosted.ts';
import type { Changes } from './schemas.ts';

const NUMBERING_LOCK = 7;

/** Never less than the time in microseconds, so that numbers still rise after the highest is removed, or a restore. */
async function lastNumber(transaction: Queries): Promise<bigint> {
  const [{ last }] = await transaction.$queryRaw<{ last: bigint }[]>`
    SELECT greatest(max(change_no), (extract(epoch FROM clock_timestamp()) * 1e6)::bigint) AS last FROM matches`;
  return last;
}

/** A match that is being written is left for a later call. */
async function numberChanges(transaction: Queries, last: bigint, count: number): Promise<void> {
  await transaction.$executeRaw`
    UPDATE matches SET change_no = ${last} + place, numbered_rev = rev
    FROM unnest(ARRAY (
      SELECT id FROM matches WHERE rev <> numbered_rev ORDER BY created_at LIMIT ${count} FOR NO KEY UPDATE SKIP LOCKED
    )) WITH ORDINALITY AS changed (id, place)
    WHERE matches.id = changed.id`;
}

/** A host that has seen changes which a restore undid holds matches that are gone, or revs that will be used again. */
async function requireNotUndone(transaction: Queries, cursor: bigint): Promise<void> {
  const undone = { restoredChangeNo: { lt: cursor }, restoredAt: { gt: new Date(Number(cursor / 1000n)) } };
  if ((await transaction.uptime.count({ where: undone })) === 0) return;
  throw new Problem(
    'malformed',
    'The server has been restored from a backup older than the cursor. Empty your copy, and start with no cursor.',
  );
}

export async function listChanges(context: Context, size: number, cursor = '0'): Promise<Changes> {
  const rows = await context.prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${NUMBERING_LOCK})`;
    const last = await lastNumber(transaction);
    if (!/^(0|\d{16})$/.test(cursor) || BigInt(cursor) > last) {
      throw new Problem('malformed', 'The cursor is not one that this list gave out.');
    }
    await requireNotUndone(transaction, BigInt(cursor));
    await numberChanges(transaction, last, size + 1);
    return transaction.$queryRaw<{ id: string; cursor: string }[]>`
      SELECT id, change_no::text AS cursor FROM matches WHERE change_no > ${BigInt(cursor)}
      ORDER BY change_no LIMIT ${size + 1}`;
  });
  const page = rows.slice(0, size);
  return {
    matches: (await loadInOrder(context.prisma, page)).map((match) => hostedViewOf(context, match)),
    next: page.at(-1)?.cursor ?? cursor,
    more: rows.length > size,
  };
}
