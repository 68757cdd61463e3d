import { startCluster } from '../harness/postgres.ts';
import { missingPrograms, need } from '../harness/programs.ts';
import { scratchFolder } from '../harness/storage.ts';
import { buildIfNeeded } from '../scripts/setup.mjs';

/** One PostgreSQL server for the whole run, on which each test server gets a database of its own. */
export default async function setUp(): Promise<() => Promise<void>> {
  await buildIfNeeded();
  const postgres = need('postgres');
  const cluster = postgres ? await startCluster(postgres) : undefined;
  process.env.TEST_CLUSTER_URL = cluster?.url ?? '';
  // Test workers are killed, so they cannot clear up after themselves.
  process.env.TEST_SCRATCH = scratchFolder();
  return async () => {
    await cluster?.remove();
    for (const advice of missingPrograms()) console.warn(`Some tests were skipped: ${advice}`);
  };
}
