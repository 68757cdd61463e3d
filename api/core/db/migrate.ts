// Applies prisma/migrations without Prisma's native engine, keeping its table and lock so that its CLI stays usable.
import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { packageFile } from '../package.ts';
import { SetupError } from '../setup-error.ts';

const PRISMA_LOCK = 72707369;

export const MIGRATIONS_FOLDER = packageFile('prisma/migrations');

export type Migration = { name: string; sql: string; checksum: string };
/** Called once a database that has tables is sure to be changed. If it throws, nothing is. */
export type BeforeUpgrade = (client: pg.ClientBase) => Promise<void>;
type Applied = { migration_name: string; checksum: string; finished_at: Date | null };

export function readMigrations(): Migration[] {
  return readdirSync(MIGRATIONS_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(MIGRATIONS_FOLDER, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
    });
}

export function tablesMadeBy(migrations: Migration[]): string[] {
  return migrations.flatMap(({ sql }) => sql.match(/(?<=^CREATE TABLE "?)\w+/gm) ?? []);
}

function checkHistory(applied: Applied[], known: Migration[]): void {
  for (const { migration_name: name, checksum, finished_at } of applied) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new SetupError(
        `This database is from a newer release: it has the migration ${name}. Upgrade Carrom Anytime.`,
      );
    }
    if (!finished_at) throw new SetupError(`The migration ${name} failed earlier. See "prisma migrate resolve".`);
    if (checksum !== migration.checksum) throw new SetupError(`The migration ${name} was edited after it was applied.`);
  }
}

async function readHistory(client: pg.ClientBase | pg.Pool): Promise<Applied[]> {
  const { rows } = await client.query("SELECT to_regclass('_prisma_migrations') AS history");
  if (!rows[0].history) return [];
  return (await client.query<Applied>('SELECT * FROM _prisma_migrations WHERE rolled_back_at IS NULL')).rows;
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  return (await readHistory(client)).map((row) => row.migration_name).sort();
}

export async function countDueMigrations(pool: pg.Pool): Promise<number> {
  const [known, applied] = [readMigrations(), await readHistory(pool)];
  checkHistory(applied, known);
  return known.length - applied.length;
}

/** For commands that only look: they must not upgrade a database under the servers that are using it. */
export async function requireSchema(pool: pg.Pool, { orOlder = false } = {}): Promise<void> {
  const due = await countDueMigrations(pool);
  if (due === readMigrations().length) throw new SetupError('This database has nothing of Carrom Anytime in it.');
  if (due > 0 && !orOlder) {
    throw new SetupError(
      'This database is from an older release. Use that release, or run "carrom serve" to upgrade it.',
    );
  }
}

/**
 * Runs a migration inside the caller's transaction and in its current schema, whatever Prisma wrote of either. Any
 * other command that would end the transaction is refused by EXECUTE, so that half an upgrade is never committed.
 */
export async function runMigration(client: pg.ClientBase, { sql }: Migration): Promise<void> {
  const statements = sql.replace(/^(BEGIN|COMMIT);$|"public"\./gm, '');
  await client.query(`DO ${pg.escapeLiteral(`BEGIN EXECUTE ${pg.escapeLiteral(statements)}; END`)}`);
}

/**
 * Applies all that are due, inside the caller's transaction, and returns how many had been applied before. The lock
 * makes nodes that start together take turns.
 */
export async function migrate(
  client: pg.ClientBase,
  known = readMigrations(),
  beforeUpgrade?: BeforeUpgrade,
): Promise<number> {
  await client.query(`SELECT pg_advisory_xact_lock(${PRISMA_LOCK})`);
  const applied = await readHistory(client);
  checkHistory(applied, known);
  // Even a table that is there takes the privilege to create one.
  if (applied.length === known.length) return applied.length;
  if (applied.length > 0) await beforeUpgrade?.(client);
  await client.query(`
    CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id VARCHAR(36) PRIMARY KEY NOT NULL,
      checksum VARCHAR(64) NOT NULL,
      finished_at TIMESTAMPTZ,
      migration_name VARCHAR(255) NOT NULL,
      logs TEXT,
      rolled_back_at TIMESTAMPTZ,
      started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
      applied_steps_count INTEGER NOT NULL DEFAULT 0
    )`);
  for (const migration of known) {
    const { name, checksum } = migration;
    if (applied.some((row) => row.migration_name === name)) continue;
    await runMigration(client, migration);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
  return applied.length;
}
