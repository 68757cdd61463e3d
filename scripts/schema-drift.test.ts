import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMigrations } from '../api/core/db/migrate.ts';
import { missingSql, SCHEMA_PATH } from './schema-drift.ts';

// One comparison shows both that the two agree and that a difference would be found.
test('the migrations make the schema exactly: given one more model, only its table is missing', async () => {
  const sql = await missingSql(`${readFileSync(SCHEMA_PATH, 'utf8')}\nmodel Extra {\n  id Int @id\n}\n`);
  expect(sql.match(/^(CREATE|ALTER|DROP) .*/gm)).toEqual(['CREATE TABLE "Extra" (']);
});

test('no migration adds a value to an enum in place, which the rest of an upgrade or a restore could not use', () => {
  expect(readMigrations().filter(({ sql }) => /\bADD\s+VALUE\b/i.test(sql))).toEqual([]);
});
