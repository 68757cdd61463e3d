import type pg from 'pg';
import { appliedMigrations, readMigrations, tablesMadeBy } from '../../core/db/migrate.ts';

/** What a backup holds, with every table after those that it refers to. Their columns are read from the database. */
export const KEPT_TABLES = [
  'secrets',
  'players',
  'sessions',
  'one_time_codes',
  'seat_links',
  'seat_keys',
  'seat_uses',
  'blocks',
  'push_subscriptions',
  'ratings',
  'opponents',
  'computer_wins',
  'computer_totals',
  'daily_attempts',
  'matches',
  'seats',
  'actions',
  'reactions',
  'messages',
  'strangers',
  'create_requests',
  'competitions',
  'entrants',
  'fixtures',
  'rating_moves',
  'pair_matches',
  'mailboxes',
  'known_turns',
  'mail_requests',
  'reports',
  'operator_acts',
  'push_days',
  'allowances',
  'lanes',
  'jobs',
];

/** What only describes the nodes that are running now, or can be made again. A test keeps every table in one list or the other. */
export const PASSING_TABLES = ['uptime', 'nodes', 'presence', 'searches', 'rate_counters', 'daily_boards'];

/** For a table whose rows refer to each other. */
export const ROW_ORDER: Record<string, string> = { sessions: 'ORDER BY parent_id IS NOT NULL, created_at' };

/** Each column's SQL type by its name, in the table's order. Empty if there is no such table. */
export async function columnsOf(client: pg.ClientBase, table: string): Promise<Map<string, string>> {
  const { rows } = await client.query<[string, string]>({
    text: `SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
           WHERE relname = $1 AND relnamespace = current_schema()::regnamespace AND attnum > 0 AND NOT attisdropped
           ORDER BY attnum`,
    values: [table],
    rowMode: 'array',
  });
  return new Map(rows);
}

/** Those that a database should have, by its migrations: an earlier release's lacks some. */
export async function keptTablesIn(client: pg.ClientBase): Promise<string[]> {
  const applied = await appliedMigrations(client);
  const due = readMigrations().filter(({ name }) => !applied.includes(name));
  const toCome = tablesMadeBy(due);
  return KEPT_TABLES.filter((table) => !toCome.includes(table));
}
