// Prisma's schema engine in its WebAssembly build, which needs no download.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PGlite } from '@electric-sql/pglite';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { SchemaEngine } from '@prisma/schema-engine-wasm';
import pg from 'pg';
import { wireTo } from '../api/core/db/embedded/wire.ts';
import { migrate } from '../api/core/db/migrate.ts';
import { inLongTransaction } from '../api/core/db/timeouts.ts';
import { packageFile } from '../api/core/package.ts';

export const SCHEMA_PATH = packageFile('prisma/schema.prisma');

/** The package's own entry imports a .wasm file as a module, which Node 20 cannot do. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const gluePath = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg');
  const glue = await import('@prisma/schema-engine-wasm/schema_engine_bg' as string);
  const bytes = readFileSync(gluePath.replace(/\.js$/, '.wasm'));
  const { instance } = await WebAssembly.instantiate(bytes, { './schema_engine_bg.js': glue });
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  glue.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return glue.SchemaEngine;
}

const Engine = await loadEngine();

/**
 * The engine reads system catalogues. Prisma's adapter refuses their "char" and name[] columns, which are only text,
 * and the engine does not know the NOT NULL constraints that PostgreSQL 18 lists there.
 */
function makeCataloguesReadable(pool: pg.Pool): void {
  const [CHAR, TEXT, NAME_ARRAY, TEXT_ARRAY] = [18, 25, 1003, 1009];
  const asText = (type: number): number => ({ [CHAR]: TEXT, [NAME_ARRAY]: TEXT_ARRAY })[type] ?? type;
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
      const types = { getTypeParser: (type: number) => (config.types ?? pg.types).getTypeParser(asText(type)) };
      const result = await query({ ...config, types }, values);
      for (const field of result.fields) field.dataTypeID = asText(field.dataTypeID);
      const constraintType = result.fields.findIndex((field) => field.name === 'constraint_type');
      return { ...result, rows: result.rows.filter((row) => row[constraintType] !== 'n') };
    },
  });
}

/** When it replaces an enum, Prisma also converts the columns that the same migration has yet to add. */
async function withoutColumnsToCome(lite: PGlite, sql: string): Promise<string> {
  const { rows } = await lite.query<{ name: string }>(
    "SELECT table_name || '.' || column_name AS name FROM information_schema.columns WHERE table_schema = 'public'",
  );
  return sql.replace(/^ALTER TABLE "(\w+)" ALTER COLUMN "(\w+)" TYPE "\w+_new".*\n/gm, (line, table, column) =>
    rows.some(({ name }) => name === `${table}.${column}`) ? line : '',
  );
}

/** The SQL that takes a database made by the migrations to `schema`, or null if they already agree. */
export async function missingSql(schema: string): Promise<string | null> {
  const lite = await PGlite.create();
  const pool = new pg.Pool({
    stream: () => wireTo({ start: async () => {}, exchange: (bytes) => lite.execProtocolRaw(bytes) }),
    user: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  try {
    await inLongTransaction(pool, migrate);
    makeCataloguesReadable(pool);
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
    const engine = await Engine.new({ datamodels: [[SCHEMA_PATH, schema]] }, () => {}, adapter);
    const files = [{ path: SCHEMA_PATH, content: schema }];
    async function diff(): Promise<string | null> {
      const { exitCode, stdout } = await engine.diff({
        from: { tag: 'schemaDatasource', files, configDir: packageFile('prisma') },
        to: { tag: 'schemaDatamodel', files },
        script: true,
        exitCode: true,
        filters: { externalTables: [], externalEnums: [] },
      });
      return exitCode === 0 ? null : stdout;
    }

    // A value added to an enum cannot be used until it commits, and an upgrade or a restore is one transaction. Given
    // a value to take away too, Prisma replaces the whole type, which has no such limit.
    let sql = await diff();
    for (const addValue of new Set(sql?.match(/^ALTER TYPE \S+ ADD VALUE/gm))) {
      await lite.exec(`${addValue} '(spare)'`);
      sql = await diff();
    }
    return sql && (await withoutColumnsToCome(lite, sql));
  } finally {
    await pool.end();
    await lite.close();
  }
}
