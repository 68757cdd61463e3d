import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { missingSql, SCHEMA_PATH } from './schema-drift.ts';

// One comparison shows both that the two agree and that a difference would be found.
test('the migrations make the schema exactly: given one more model, only its table is missing', async () => {
  const sql = await missingSql(`${readFileSync(SCHEMA_PATH, 'utf8')}\nmodel Extra {\n  id Int @id\n}\n`);
  expect(sql.match(/^(CREATE|ALTER|DROP) .*/gm)).toEqual(['CREATE TABLE "Extra" (']);
});
