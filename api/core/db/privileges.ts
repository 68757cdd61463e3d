// What the role must be allowed to do, and what to tell whoever set it up when it is not.
import pg from 'pg';
import { SetupError } from '../setup-error.ts';
import { readMigrations, tablesMadeBy } from './migrate.ts';

const USE = ['SELECT', 'INSERT', 'UPDATE', 'DELETE'];

const grantUse = (role: string): string => `GRANT ${USE.join(', ')} ON ALL TABLES IN SCHEMA public TO ${role}`;

/** A role that cannot make tables will do, for as long as no migration is due. */
export async function requireUseOfTables(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query(
    `SELECT current_user AS role FROM unnest($1::text[]) privilege, unnest($2::text[]) name
     WHERE NOT has_table_privilege(to_regclass(name), privilege)`,
    // Every one counts, since a grant does not reach those that a later upgrade makes.
    [USE, tablesMadeBy(readMigrations())],
  );
  if (rows.length === 0) return;
  const role = pg.escapeIdentifier(rows[0].role);
  throw new SetupError(`The role ${role} may not change the tables: as their owner, run ${grantUse(role)}.`);
}

/** For finding out without trying. */
export async function requireRightToMigrate(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query(`
    SELECT current_user AS role, has_schema_privilege('public', 'CREATE') AS creates,
      (SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass('matches')) AS owns`);
  const role = pg.escapeIdentifier(rows[0].role);
  if (rows[0].owns === false)
    throw new SetupError(`The role ${role} may not upgrade the tables: start once as their owner.`);
  if (rows[0].creates) return;
  throw new SetupError(
    `The role ${role} may not create tables: as the database's owner, run GRANT ALL ON SCHEMA public TO ${role}.`,
  );
}

function adviceFor({ code, message }: pg.DatabaseError, role: string): string {
  if (code === '3F000')
    return `as the database's owner, run CREATE SCHEMA public, or GRANT ALL ON SCHEMA public TO ${role}`;
  if (code === '42P07' || code === '42710') return 'give Carrom Anytime a database of its own';
  if (code === '53100' || code === 'ENOSPC') return 'free some space on its disk';
  if (code !== '42501') return 'nothing was changed, so mend that and start again';
  if (message.includes('for schema')) return `as the database's owner, run GRANT ALL ON SCHEMA public TO ${role}`;
  if (message.includes('owner')) return 'start once as the role that owns the tables, to upgrade them';
  return `as the tables' owner, run ${grantUse(role)}`;
}

/** Why the tables could not be read, made or migrated, as a sentence. */
export async function explainRefusal(pool: pg.Pool, error: unknown): Promise<SetupError> {
  if (error instanceof SetupError) return error;
  const asked = await pool.query('SELECT current_user AS role').catch(() => null);
  const fault = error as pg.DatabaseError;
  const advice = adviceFor(fault, pg.escapeIdentifier(asked?.rows[0].role ?? ''));
  return new SetupError(`Cannot set the database up: ${fault.message}; ${advice}.`);
}
