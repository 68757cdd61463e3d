import { createHash } from 'node:crypto';
import { PrismaPg } from '@prisma/adapter-pg';
import type { Logger } from 'pino';
import type { Settings } from '../settings.ts';
import type { Connection } from './connection.ts';
import { writableCheck } from './disk-space.ts';
import { PrismaClient } from './generated/client.ts';
import { type BeforeUpgrade, migrate, readMigrations, requireSchema } from './migrate.ts';
import { connectToServer } from './postgres.ts';
import { explainRefusal, requireUseOfTables } from './privileges.ts';
import { allowDirect } from './queries.ts';
import { inLongTransaction } from './timeouts.ts';

export type Database = Connection & {
  prisma: PrismaClient;
  /** Its tables were made just now. */
  isNew: boolean;
  requireWritable(): Promise<void>;
};

/** `orOlder` lets one that is taken `asItIs` have an earlier release's tables. */
type Opening = { asItIs?: boolean; orOlder?: boolean; beforeUpgrade?: BeforeUpgrade };

const TRANSACTION_MS = 10_000;

/** Naming a statement makes PostgreSQL plan it once per connection, not once per call. */
function statementName({ sql }: { sql: string }): string {
  return createHash('sha1').update(sql).digest('base64url');
}

/** Opens the database that the settings name. It is made and migrated as needed, unless it is to be taken `asItIs`. */
export async function openDatabase(
  settings: Pick<Settings, 'DATABASE_URL' | 'DIRECT_URL' | 'DATA_DIR'>,
  log: Logger,
  { asItIs = false, orOlder, beforeUpgrade }: Opening = {},
): Promise<Database> {
  const connection = settings.DATABASE_URL
    ? await connectToServer(settings.DATABASE_URL, log, { directUrl: settings.DIRECT_URL, toWrite: !asItIs })
    : await (await import('./embedded/open.ts')).openEmbedded(settings.DATA_DIR, log, { create: !asItIs });
  let isNew = connection.isNew ?? false;
  try {
    if (asItIs) {
      await requireSchema(connection.pool, { orOlder });
    } else {
      const had = await inLongTransaction(connection.pool, (client) =>
        migrate(client, readMigrations(), beforeUpgrade),
      );
      isNew ||= had === 0;
      await requireUseOfTables(connection.pool);
    }
  } catch (error) {
    const refusal = await explainRefusal(connection.pool, error);
    await connection.close();
    throw refusal;
  }
  const prisma = new PrismaClient({
    adapter: new PrismaPg(connection.pool, { statementNameGenerator: statementName }),
    transactionOptions: { maxWait: TRANSACTION_MS, timeout: TRANSACTION_MS },
  });
  allowDirect(prisma, connection.pool);
  return {
    ...connection,
    prisma,
    isNew,
    requireWritable: writableCheck(connection),
    async close(): Promise<void> {
      await prisma.$disconnect();
      await connection.close();
    },
  };
}
