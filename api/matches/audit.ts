import { isDeepStrictEqual } from 'node:util';
import { hashMatch, type Match, replay, type Setup } from '../../shared-sim/index.ts';
import type * as Row from '../core/db/generated/client.ts';
import { direct, type Queries } from '../core/db/queries.ts';
import { toAction } from './store.ts';

export type Finding = {
  matchId: string;
  /** `log`: an action is missing, illegal or has another hash, which only a backup can mend. */
  where: 'log' | 'snapshot';
  message: string;
  repaired: boolean;
};

/** Few, since a shot on the embedded database waits for them to be read. */
const MATCHES_AT_ONCE = 50;
/** With the next match's actions, at most 10,000, this bounds the rows that are held at once. */
const ACTIONS_AT_ONCE = 2000;

type Snapshot = Pick<Row.Match, 'id' | 'setup' | 'state' | 'seq' | 'hash' | 'rev'>;

function replayLog({ setup }: Snapshot, rows: Row.Action[]): Match | string {
  const gap = rows.findIndex((row, index) => row.seq !== index + 1);
  if (gap >= 0) return `Action ${gap + 1} is missing.`;
  const actions = rows.map((row) => ({ ...toAction(row), hash: row.hash }));
  const result = replay({ version: 1, setup: setup as Setup, actions });
  return result.ok ? result.match : result.message;
}

async function auditMatch(
  queries: Queries,
  snapshot: Snapshot,
  rows: Row.Action[],
  repair: boolean,
): Promise<Finding | null> {
  const { id, rev } = snapshot;
  const state = replayLog(snapshot, rows);
  if (typeof state === 'string') return { matchId: id, where: 'log', message: state, repaired: false };
  const hash = hashMatch(state);
  if (snapshot.seq === state.seq && snapshot.hash === hash && isDeepStrictEqual(snapshot.state, state)) return null;

  // A match in play may simply have moved on between our two reads.
  if ((await queries.match.count({ where: { id, rev } })) === 0) {
    const [fresh] = await queries.match.findMany({ where: { id } });
    return auditMatch(queries, fresh, await readLogs(queries, [fresh]), repair);
  }
  // Rebuilding this snapshot would take back shots that were acknowledged.
  if (snapshot.seq > state.seq && (snapshot.state as Match | null)?.seq === snapshot.seq) {
    return { matchId: id, where: 'log', message: `Action ${state.seq + 1} is missing.`, repaired: false };
  }
  const data = { state, seq: state.seq, hash, rev: rev + 1 };
  const repaired = repair && (await queries.match.updateMany({ where: { id, rev }, data })).count > 0;
  return {
    matchId: id,
    where: 'snapshot',
    message: `The snapshot differs from the state after action ${state.seq}.`,
    repaired,
  };
}

/** Straight from the driver, since Prisma takes longer to read an action than the engine takes to replay it. */
function readLogs(queries: Queries, snapshots: Snapshot[]): Promise<Row.Action[]> {
  return direct(queries)<Row.Action>`
    SELECT match_id AS "matchId", seq, seat, type::text, placement, angle, power, x, y, reason, hash FROM actions
    WHERE match_id BETWEEN ${snapshots[0].id}::uuid AND ${snapshots.at(-1)?.id}::uuid ORDER BY match_id, seq`;
}

async function nextBatch(queries: Queries, afterId: string | undefined): Promise<Snapshot[]> {
  const snapshots = await queries.match.findMany({
    where: { id: { gt: afterId } },
    select: { id: true, setup: true, state: true, seq: true, hash: true, rev: true },
    orderBy: { id: 'asc' },
    take: MATCHES_AT_ONCE,
  });
  let actions = 0;
  return snapshots.filter(({ seq }) => {
    const fits = actions < ACTIONS_AT_ONCE;
    actions += Math.max(0, seq);
    return fits;
  });
}

/** Replays every stored match a batch at a time, and yields what is wrong with each, or null. It may run beside a server. */
export async function* auditMatches(queries: Queries, repair: boolean): AsyncGenerator<Finding | null> {
  for (
    let batch = await nextBatch(queries, undefined);
    batch.length > 0;
    batch = await nextBatch(queries, batch.at(-1)?.id)
  ) {
    const logs = new Map(batch.map(({ id }): [string, Row.Action[]] => [id, []]));
    for (const row of await readLogs(queries, batch)) logs.get(row.matchId)?.push(row);
    for (const snapshot of batch) yield await auditMatch(queries, snapshot, logs.get(snapshot.id) ?? [], repair);
  }
}
