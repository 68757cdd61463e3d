import { setImmediate as endOfTurn } from 'node:timers/promises';
import type { Queries } from './queries.ts';

type Batch<Row> = { keys: Set<string>; rows: Promise<Map<string, Row>> };

/**
 * Turns a read of many rows into a look-up of one. Look-ups made in the same turn of the event loop share a statement,
 * so a busy node makes far fewer round trips. None waits for another's answer, or gets a row read before it asked.
 */
export function batched<Row>(
  read: (queries: Queries, keys: string[]) => Promise<Row[]>,
  keyOf: (row: Row) => string,
): (queries: Queries, key: string) => Promise<Row | undefined> {
  const open = new WeakMap<Queries, Batch<Row>>();

  function begin(queries: Queries): Batch<Row> {
    const keys = new Set<string>();
    const rows = endOfTurn().then(async () => {
      open.delete(queries);
      return new Map((await read(queries, [...keys])).map((row) => [keyOf(row), row]));
    });
    const batch: Batch<Row> = { keys, rows };
    open.set(queries, batch);
    return batch;
  }

  return async (queries, key) => {
    const batch = open.get(queries) ?? begin(queries);
    const isRepeat = batch.keys.has(key);
    batch.keys.add(key);
    const row = (await batch.rows).get(key);
    // No two callers may hold the same object.
    return isRepeat ? structuredClone(row) : row;
  };
}
