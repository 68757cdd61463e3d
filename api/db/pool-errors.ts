import type pg from 'pg';
import type { Logger } from 'pino';

/** A connection that breaks fails its query and is replaced. Unheard, its error event would also end the process. */
export function survivePoolErrors(pool: pg.Pool, log: Logger): void {
  pool.on('connect', (client) => client.on('error', () => {}));
  pool.on('error', (error) => log.warn({ error: error.message }, 'an idle database connection failed'));
}
