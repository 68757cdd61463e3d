import { randomBytes } from 'node:crypto';
import type pg from 'pg';
import type { Connection } from '../../core/db/connection.ts';
import { appliedMigrations } from '../../core/db/migrate.ts';
import { beginLongTransaction } from '../../core/db/timeouts.ts';
import { VERSION } from '../../core/package.ts';
import { FORMAT, type Header, type Parts, type Row } from './format.ts';
import { keptTablesIn, ROW_ORDER } from './tables.ts';

export const SNAPSHOT = 'ISOLATION LEVEL REPEATABLE READ READ ONLY';

const ROWS_AT_ONCE = 500;
const AS_TEXT = { getTypeParser: () => String } as pg.CustomTypesConfig;
/** Rows that are set aside lose their compression. */
const GROWTH_WHEN_SET_ASIDE = 3;

type Source = pg.ClientBase | pg.Pool;
type Cursors = { header: Header; names: Map<string, string> };

/** A site is known by its first player. Their row stays first if they are deleted, and through moves and restores. */
export async function siteOf(source: Source): Promise<string | undefined> {
  const { rows } = await source.query('SELECT left(id::text, 8) AS site FROM players ORDER BY created_at, id LIMIT 1');
  return rows[0]?.site;
}

/** It takes the schema as it finds it, which may be an earlier release's. */
async function declare(client: pg.ClientBase, hold: boolean): Promise<Cursors> {
  const { rows } = await client.query("SELECT now(), (SELECT to_jsonb(uptime) -> 'lost' FROM uptime) AS lost");
  const [{ now, lost }] = rows;
  // A sort that spilled to a file would fail on a full disk.
  await client.query("SET LOCAL work_mem = '64MB'");
  const id = randomBytes(4).toString('hex');
  const names = new Map((await keptTablesIn(client)).map((table) => [table, `backup_${id}_${table}`]));
  let total = 0;
  for (const [table, name] of names) {
    total += Number((await client.query(`SELECT count(*) FROM ${table}`)).rows[0].count);
    await client.query(
      `DECLARE ${name} NO SCROLL CURSOR ${hold ? 'WITH HOLD' : ''} FOR SELECT * FROM ${table} ${ROW_ORDER[table] ?? ''}`,
    );
  }
  // Or every row that is set aside would be held in memory.
  if (hold) await client.query('SET LOCAL work_mem = DEFAULT');
  const [migrations, site] = [await appliedMigrations(client), await siteOf(client)];
  const about = { release: VERSION, migrations, site, createdAt: now.toISOString(), rows: total };
  return { names, header: { ...FORMAT, ...about, ...(lost && { lost }) } };
}

async function* read(source: Source, { header, names }: Cursors): Parts {
  try {
    yield header;
    for (const [table, name] of names) {
      for (let more = true; more; ) {
        const { rows, fields } = await source.query<Row>({
          text: `FETCH ${ROWS_AT_ONCE} FROM ${name}`,
          rowMode: 'array',
          types: AS_TEXT,
        });
        yield { table, columns: fields.map((field) => field.name), rows };
        more = rows.length === ROWS_AT_ONCE;
      }
    }
  } finally {
    await source.query([...names.values()].map((name) => `CLOSE ${name}`).join(';')).catch(() => {});
  }
}

/** Every kept row, inside the caller's transaction, in which they must not change. */
export async function* dumpWithin(client: pg.ClientBase): Parts {
  yield* read(client, await declare(client, false));
}

async function canSetRowsAside({ pool, spareBytes }: Connection): Promise<boolean> {
  if (!spareBytes) return false;
  const { rows } = await pool.query('SELECT pg_database_size(current_database()) AS bytes');
  return spareBytes() > GROWTH_WHEN_SET_ASIDE * Number(rows[0].bytes);
}

/**
 * Every kept row as it was at one instant, while play goes on. The embedded database has one session, which a slow
 * reader must not keep from the players. So if its disk has room, its cursors set their rows aside there at the commit,
 * to be fetched between other people's statements.
 */
export async function* dump(connection: Connection): Parts {
  const hold = await canSetRowsAside(connection);
  const { client, end } = await beginLongTransaction(connection.pool, SNAPSHOT);
  let cursors: Cursors;
  try {
    if (!hold) return yield* dumpWithin(client);
    cursors = await declare(client, true);
  } finally {
    await end(hold ? 'COMMIT' : 'ROLLBACK');
  }
  yield* read(connection.pool, cursors);
}
