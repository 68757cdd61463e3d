// Multiplies a match that was really played, in SQL, since playing thousands would take longer than the benchmark.
import { randomUUID } from 'node:crypto';
import type { Queries } from '../../../api/core/db/queries.ts';

const AGE = `copies.n * interval '5 minutes'`;
const playerAt = (isFirst: string): string => `CASE WHEN ${isFirst} THEN copies.first ELSE copies.second END`;
const playerFor = (column: string): string =>
  playerAt(`${column} = (SELECT player_id FROM seats WHERE match_id = model.match_id AND seat = 0)`);

/** What differs in a copy. Every other column, whatever it is, stays as the model has it. */
const CHANGES: Record<string, Record<string, string>> = {
  matches: {
    ...{ id: 'copies.id', code: 'NULL', invite_token: 'NULL' },
    ...{ created_at: `created_at - ${AGE}`, ended_at: `ended_at - ${AGE}` },
  },
  seats: { player_id: playerAt('seat = 0'), active_at: `active_at - ${AGE}` },
  actions: { at: `at - ${AGE}` },
  pair_matches: {
    ...{ player_id: playerFor('model.player_id'), opponent_id: playerFor('model.opponent_id') },
    ended_at: `ended_at - ${AGE}`,
  },
};

/** Makes one copy for each pair of players, and gives their ids. */
export async function copyMatch(queries: Queries, modelId: string, pairs: string[][]): Promise<string[]> {
  const copies = pairs.map(([first, second], n) => ({ id: randomUUID(), n, first, second }));
  for (const [table, changes] of Object.entries(CHANGES)) {
    const columns = await queries.$queryRaw<{ name: string }[]>`
      SELECT attname::text AS name FROM pg_attribute
      WHERE attrelid = ${table}::text::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`;
    const values = columns.map(({ name }) => changes[name] ?? (name === 'match_id' ? 'copies.id' : `model."${name}"`));
    await queries.$executeRawUnsafe(
      `INSERT INTO ${table} SELECT ${values.join()}
       FROM ${table} model, json_to_recordset($1::json) AS copies (id uuid, n int, first uuid, second uuid)
       WHERE model.${table === 'matches' ? 'id' : 'match_id'} = $2::uuid`,
      JSON.stringify(copies),
      modelId,
    );
  }
  return copies.map(({ id }) => id);
}

/** Brings the scores between players, and their records, up to date with the copies. */
export async function countCopies(queries: Queries): Promise<void> {
  await queries.$executeRaw`
    INSERT INTO opponents (player_id, opponent_id, matches, wins, losses, last_at)
    SELECT player_id, opponent_id, count(*), count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won), max(ended_at)
    FROM pair_matches GROUP BY 1, 2 ON CONFLICT DO NOTHING`;
  await queries.$executeRaw`
    UPDATE players SET wins = totals.wins, losses = totals.losses
    FROM (SELECT player_id, sum(wins) AS wins, sum(losses) AS losses FROM opponents GROUP BY 1) totals WHERE id = player_id`;
}
