// npm run migration -- NAME: writes the migration that the last edit of prisma/schema.prisma calls for.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS_FOLDER, readMigrations } from '../api/core/db/migrate.ts';
import { missingSql, SCHEMA_PATH } from './schema-drift.ts';

const name = process.argv[2] ?? '';
if (!/^[a-z0-9_]+$/.test(name)) {
  console.error('Name the migration in lower case, as in: npm run migration -- add_clubs');
  process.exit(1);
}

const sql = await missingSql(readFileSync(SCHEMA_PATH, 'utf8'));
if (sql === null) {
  console.log('The migrations already match the schema.');
} else {
  const folder = join(MIGRATIONS_FOLDER, `${String(readMigrations().length + 1).padStart(4, '0')}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'migration.sql'), `${sql.trimEnd()}\n`);
  console.log(`Wrote ${folder}`);
}
