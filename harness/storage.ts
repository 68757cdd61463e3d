import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDatabase } from './postgres.ts';

export type Env = Record<string, string>;

/** The test run's PostgreSQL server. Tests of races and of several nodes are skipped without one. */
export const clusterUrl: string | undefined = process.env.TEST_CLUSTER_URL || undefined;

const folders: string[] = [];

export function scratchFolder(): string {
  const folder = mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'carrom-test-'));
  if (folders.push(folder) === 1) {
    process.once('exit', () => {
      for (const each of folders) rmSync(each, { recursive: true, force: true });
    });
  }
  return folder;
}

export const embeddedStorage = (): Env => ({ DATA_DIR: scratchFolder(), DATABASE_URL: '' });

/** The settings for an empty database: on PostgreSQL where there is one, and embedded where there is not. */
export async function emptyStorage(): Promise<Env> {
  return clusterUrl ? { DATABASE_URL: await createDatabase(clusterUrl) } : embeddedStorage();
}
