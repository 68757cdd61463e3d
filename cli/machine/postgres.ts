// The site's own database, on Debian's PostgreSQL.
import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { run, start } from '../machine/system.ts';

/** The role and the database. Not "carrom", which a site that was set up by hand is likely to have. */
export const OURS = 'carrom_site';

export const psql = (sql: string): string =>
  run(['runuser', '-u', 'postgres', '--', 'psql', '-XAtq', '--set=ON_ERROR_STOP=1'], sql);

export const createDatabase = (name: string): string =>
  psql(`CREATE DATABASE ${name} OWNER ${OURS} ENCODING 'UTF8' LOCALE 'C.UTF-8' TEMPLATE template0`);

export function newDatabaseUrl(): string {
  start('postgresql', 'start');
  return `postgres://${OURS}:${randomBytes(24).toString('hex')}@127.0.0.1:${psql('SHOW port')}/${OURS}`;
}

/** False once the operator has pointed the site at a database of their own. */
export function isOurs(url = ''): boolean {
  return new RegExp(`^postgres://${OURS}:\\w+@127\\.0\\.0\\.1:\\d+/${OURS}(\\?|$)`).test(url);
}

export function setUpDatabase(url: string): void {
  start('postgresql', 'start');
  if (!psql(`SELECT 1 FROM pg_roles WHERE rolname = '${OURS}'`)) psql(`CREATE ROLE ${OURS} LOGIN`);
  psql(`ALTER ROLE ${OURS} PASSWORD ${pg.escapeLiteral(new URL(url).password)}`);
  if (!psql(`SELECT 1 FROM pg_database WHERE datname = '${OURS}'`)) createDatabase(OURS);
}
