import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type pg from 'pg';
import { startServer } from '../../../harness/server.ts';
import type { Env } from '../../../harness/storage.ts';
import { measure, openTable, shooter } from './load.ts';

const SHOTS = 20;

/** Counts what requests ask of the pool, leaving out the server's background work. */
export async function statementsPerShot(settings: Env): Promise<number> {
  const server = await startServer(settings);
  const step = shooter(server.url, await openTable(server.url));
  const inRequest = new AsyncLocalStorage<boolean>();
  const enter = (): void => inRequest.enterWith(true);
  let statements = 0;

  const { pool } = server.database;
  const query = pool.query.bind(pool) as (...args: unknown[]) => unknown;
  pool.query = ((...args: unknown[]) => {
    if (inRequest.getStore()) statements++;
    return query(...args);
  }) as pg.Pool['query'];
  subscribe('http.server.request.start', enter);
  await measure([step], SHOTS);
  unsubscribe('http.server.request.start', enter);
  const counted = statements;
  await server.stop();
  return counted / SHOTS;
}
