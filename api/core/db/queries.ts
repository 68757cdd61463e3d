// Prisma's raw queries cost several times what the driver's do. The statements of every shot go round it when they can.

import type pg from 'pg';
import { Prisma } from './generated/client.ts';

/** The client, or a transaction. Inside one, use only the one given: the embedded database has a single session. */
export type Queries = Prisma.TransactionClient;

type Statement = { name: string; text: string };
type Tag = <Row>(parts: TemplateStringsArray, ...values: unknown[]) => Promise<Row[]>;

const tags = new WeakMap<Queries, Tag>();
const statements = new Map<TemplateStringsArray, Statement>();

const isFragment = (value: unknown): value is Prisma.Sql => value instanceof Prisma.Sql;

/** A template is the same object at every call, so each is put together, and planned, only once. */
function statementFor(parts: TemplateStringsArray, values: unknown[]): Statement {
  let statement = statements.get(parts);
  if (!statement) {
    let count = 0;
    const between = values.map((value) => (isFragment(value) ? value.sql : `$${++count}`));
    statement = { name: `direct_${statements.size}`, text: String.raw({ raw: parts }, ...between) };
    statements.set(parts, statement);
  }
  return statement;
}

export function allowDirect(prisma: Queries, pool: pg.Pool): void {
  tags.set(prisma, async (parts, ...given) => {
    const values = given.filter((value) => !isFragment(value));
    return (await pool.query({ ...statementFor(parts, given), values })).rows;
  });
}

export const isTransaction = (queries: Queries): boolean => !tags.has(queries);

/**
 * Like `$queryRaw`, which it falls back on inside a transaction. A fragment must be a `Prisma.raw` that never changes.
 * It takes no bigint or numeric columns, which the two would read differently.
 */
export function direct(queries: Queries): Tag {
  return tags.get(queries) ?? ((parts, ...values) => queries.$queryRaw(parts, ...values));
}

/** Transactions that name the same key take turns, on any node. It is for what has no row to lock. */
export async function lockKey(transaction: Queries, key: string): Promise<void> {
  await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${key}, 0))`;
}
