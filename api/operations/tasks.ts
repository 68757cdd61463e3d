import { dump } from '../backup/dump.ts';
import type { Database } from '../db/database.ts';
import { auditMatches, type Finding } from '../matches/audit.ts';

/** First how many matches there are, then one finding for each. */
async function* audit({ prisma }: Database, repair: boolean): AsyncGenerator<number | Finding | null> {
  yield await prisma.match.count();
  yield* auditMatches(prisma, repair);
}

/** The commands' work on the database. Each yields JSON, so that it can be done by whichever process has it open. */
export const TASKS = {
  backup: dump,
  audit: (database: Database) => audit(database, false),
  repair: (database: Database) => audit(database, true),
};

export type TaskName = keyof typeof TASKS;
export type TaskItem<Name extends TaskName> =
  ReturnType<(typeof TASKS)[Name]> extends AsyncIterable<infer Item> ? Item : never;
