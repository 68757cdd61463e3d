import { createHash } from 'node:crypto';
import type { Socket } from 'node:net';
import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';
import type { Logger } from 'pino';
import type { Settings } from '../settings.ts';
import { allowDirect } from './direct.ts';
import { type Prisma, PrismaClient } from './generated/client.ts';
import { migrate, requireCurrentSchema } from './migrate.ts';
import { inLongTransaction } from './patience.ts';
import { connectToServer } from './postgres.ts';

/** What the two kinds of database each provide. Everything above this is the same for both. */
export type Connection = {
  embedded: boolean;
  pool: pg.Pool;
  /** `onResume` says that listening has started again after a break, in which notifications were lost. */
  listen(channel: string, onPayload: (payload: string) => void, onResume: () => void): Promise<void>;
  /** No other process can open an embedded database, so this one answers for it on a socket in `DATA_DIR`. */
  answerWith?(answer: (socket: Socket) => void): void;
  close(): Promise<void>;
};

export type Database = Connection & { prisma: PrismaClient };

/** The client, or a transaction. Inside one, use only the one given: the embedded database has a single session. */
export type Queries = Prisma.TransactionClient;

const TRANSACTION_MS = 10_000;

/** Naming a statement makes PostgreSQL plan it once per connection, not once per call. */
function statementName({ sql }: { sql: string }): string {
  return createHash('sha1').update(sql).digest('base64url');
}

/** Opens the database that the settings name. It is made and migrated as needed, unless it is to be taken `asItIs`. */
export async function openDatabase(
  settings: Pick<Settings, 'DATABASE_URL' | 'DATA_DIR'>,
  log: Logger,
  { asItIs = false } = {},
): Promise<Database> {
  const connection = settings.DATABASE_URL
    ? await connectToServer(settings.DATABASE_URL, log)
    : await (await import('./embedded/open.ts')).openEmbedded(settings.DATA_DIR, log, { create: !asItIs });
  try {
    await (asItIs ? requireCurrentSchema(connection.pool) : inLongTransaction(connection.pool, migrate));
  } catch (error) {
    await connection.close();
    throw error;
  }
  const prisma = new PrismaClient({
    adapter: new PrismaPg(connection.pool, { statementNameGenerator: statementName }),
    transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS },
  });
  allowDirect(prisma, connection.pool);
  return {
    ...connection,
    prisma,
    async close(): Promise<void> {
      await prisma.$disconnect();
      await connection.close();
    },
  };
}
