import pg from 'pg';
import { type Migration, readMigrations, runMigration } from '../../core/db/migrate.ts';
import { inLongTransaction } from '../../core/db/timeouts.ts';
import { SetupError } from '../../core/setup-error.ts';
import { type Backup, type Batch, damaged } from './format.ts';
import { columnsOf, KEPT_TABLES } from './tables.ts';

const STAGE = 'carrom_restore';
/** SQLSTATE classes: a value that its type refuses, a broken key, a column named twice. */
const BAD_ROWS = /^(22|23|42701)/;

const quote = pg.escapeIdentifier;

/** These do not count as data: a server that was started once and never used has written to them. */
const MADE_AT_START = ['secrets', 'lanes'];

async function requireUnused(client: pg.ClientBase): Promise<void> {
  await client.query(`LOCK ${KEPT_TABLES.join(', ')} IN EXCLUSIVE MODE`);
  const has = async (rows: string): Promise<boolean> =>
    (await client.query(`SELECT FROM ${rows} LIMIT 1`)).rowCount === 1;
  for (const table of KEPT_TABLES) {
    if (!MADE_AT_START.includes(table) && (await has(table))) {
      throw new SetupError(
        `This database already has ${table} in it. Restore into an empty one: a new DATA_DIR, or a new database at DATABASE_URL.`,
      );
    }
  }
  // It would go on signing with its own push keys.
  if (await has("nodes WHERE seen_at > now() - interval '10 seconds'")) {
    throw new SetupError('A server is running on this database, or was a few seconds ago. Stop it first.');
  }
  for (const table of MADE_AT_START) await client.query(`DELETE FROM ${table}`);
}

function blameBackup(table: string): (error: pg.DatabaseError) => never {
  return (error) => {
    throw BAD_ROWS.test(error.code ?? '') ? damaged(`in ${table}, ${error.message}`) : error;
  };
}

async function insert(
  client: pg.ClientBase,
  { table, columns, rows }: Batch,
  types: Map<string, string>,
): Promise<void> {
  const values = columns.map((column, index) => {
    if (!types.has(column)) throw damaged(`its schema has no column ${JSON.stringify(`${table}.${column}`)}`);
    return `c${index}::${types.get(column)}`;
  });
  const lists = columns.map((_, index) => `unnest($${index + 1}::text[]) AS c${index}`);
  await client
    .query(
      `INSERT INTO ${quote(table)} (${columns.map(quote)}) SELECT ${values} FROM (SELECT ${lists}) given`,
      columns.map((_, index) => rows.map((row) => row[index])),
    )
    .catch(blameBackup(table));
}

/** Checking a foreign key once, over its whole table, takes a fraction of the time of checking it for each row. */
async function withKeysCheckedAfter(client: pg.ClientBase, work: () => Promise<void>): Promise<void> {
  const { rows: keys } = await client.query<{ table: string; name: string; definition: string }>(
    `SELECT relname AS table, conname AS name, pg_get_constraintdef(pg_constraint.oid) AS definition
     FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
     WHERE contype = 'f' AND relname = ANY ($1) AND relnamespace = current_schema()::regnamespace
       AND pg_has_role(relowner, 'USAGE')`,
    [KEPT_TABLES],
  );
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT ${quote(name)}`);
  await work();
  for (const { table, name, definition } of keys) {
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT ${quote(name)} ${definition}`).catch(blameBackup(table));
  }
}

/** Rebuilds an older schema beside ours, fills it, migrates it as its own database would have been, and copies it over. */
async function loadOlder(
  client: pg.ClientBase,
  load: () => Promise<void>,
  had: Migration[],
  since: Migration[],
): Promise<void> {
  const home = quote((await client.query('SELECT current_schema() AS name')).rows[0].name);
  await client.query(`CREATE SCHEMA ${STAGE}; SET LOCAL search_path = ${STAGE}`);
  for (const migration of had) await runMigration(client, migration);
  await load();
  for (const migration of since) await runMigration(client, migration);

  await client.query(`SET LOCAL search_path = ${home}`);
  for (const table of KEPT_TABLES) {
    const columns = [...(await columnsOf(client, table))];
    // Through text, since each schema has its own enum types.
    await client.query(`
      INSERT INTO ${table} (${columns.map(([name]) => quote(name))})
      SELECT ${columns.map(([name, type]) => `${quote(name)}::text::${type}`)} FROM ${STAGE}.${table}`);
  }
  await client.query(`DROP SCHEMA ${STAGE} CASCADE`);
}

/** Loads a backup into a migrated database that has no data, in one transaction. */
export async function restore(
  pool: pg.Pool,
  { header, batches }: Backup,
  onRows: (count: number) => void,
  known = readMigrations(),
): Promise<void> {
  const unknown = header.migrations.find((name, index) => name !== known[index]?.name);
  if (unknown !== undefined) {
    throw new SetupError(
      `This backup is from a newer release: it has the migration ${JSON.stringify(unknown)}. Upgrade Carrom Anytime.`,
    );
  }
  const since = known.slice(header.migrations.length);

  await inLongTransaction(pool, async (client) => {
    const load = (): Promise<void> =>
      withKeysCheckedAfter(client, async () => {
        const types: Record<string, Map<string, string>> = Object.create(null);
        for await (const batch of batches) {
          types[batch.table] ??= await columnsOf(client, batch.table);
          await insert(client, batch, types[batch.table]);
          onRows(batch.rows.length);
        }
      });
    await requireUnused(client);
    await (since.length === 0 ? load() : loadOlder(client, load, known.slice(0, -since.length), since));
    // Nobody could shoot between the backup and now, so the first node to start gives that time back to the clocks.
    await client.query('DELETE FROM uptime');
    await client.query(
      `INSERT INTO uptime (id, seen_at, lost, restored_at, restored_change_no)
       SELECT 1, $1, $2, clock_timestamp(), coalesce(max(change_no), 0) FROM matches`,
      [header.createdAt, header.lost],
    );
    await client.query(`ANALYZE ${KEPT_TABLES.join(', ')}`);
  });
}
