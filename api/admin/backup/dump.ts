import { randomBytes } from 'node:crypto';
import type pg from 'pg';
import type { Connection } from '../../core/db/connection.ts';
import { readMigrations } from '../../core/db/migrate.ts';
import { beginLongTransaction } from '../../core/db/timeouts.ts';
import { VERSION } from '../../core/package.ts';
import { type Batch, FORMAT, type Header, type Row } from './format.ts';
import { KEPT_TABLES, ROW_ORDER } from './tables.ts';

const ROWS_AT_ONCE = 500;
const AS_TEXT = { getTypeParser: () => String } as pg.CustomTypesConfig;

type Cursor = { table: string; name: string };

type Instant = Pick<Header, 'rows' | 'createdAt' | 'lost'>;

async function declare(client: pg.ClientBase, cursors: Cursor[], hold: boolean): Promise<Instant> {
  const [{ now, lost }] = (await client.query('SELECT now(), (SELECT lost FROM uptime)')).rows;
  let total = 0;
  for (const { table, name } of cursors) {
    total += Number((await client.query(`SELECT count(*) FROM ${table}`)).rows[0].count);
    await client.query(
      `DECLARE ${name} NO SCROLL CURSOR ${hold ? 'WITH HOLD' : ''} FOR SELECT * FROM ${table} ${ROW_ORDER[table] ?? ''}`,
    );
  }
  return { createdAt: now.toISOString(), rows: total, ...(lost && { lost }) };
}

async function* read(
  source: pg.ClientBase | pg.Pool,
  cursors: Cursor[],
  instant: Instant,
): AsyncGenerator<Header | Batch> {
  const migrations = readMigrations().map(({ name }) => name);
  yield { ...FORMAT, release: VERSION, migrations, ...instant };
  for (const { table, name } of cursors) {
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
}

/** Every kept row as it was at one instant, while play goes on. */
export async function* dump({ pool, embedded }: Connection): AsyncGenerator<Header | Batch> {
  const id = randomBytes(4).toString('hex');
  const cursors = KEPT_TABLES.map((table) => ({ table, name: `backup_${id}_${table}` }));
  const { client, end } = await beginLongTransaction(pool, 'ISOLATION LEVEL REPEATABLE READ READ ONLY');
  const instant = await declare(client, cursors, embedded).catch(async (error: unknown) => {
    await end('ROLLBACK');
    throw error;
  });

  // The embedded database has one session, which a slow reader must not keep from the players. At the commit, its
  // cursors set their rows aside, to be fetched between other people's statements.
  if (embedded) await end('COMMIT');
  try {
    yield* read(embedded ? pool : client, cursors, instant);
  } finally {
    if (embedded) await pool.query(cursors.map(({ name }) => `CLOSE ${name}`).join(';')).catch(() => {});
    else await end('ROLLBACK');
  }
}
