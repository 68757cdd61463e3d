// What must hold once the faults are over. Each check returns its complaints.

import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { linksIn } from '../../harness/mail-server.ts';
import { query } from '../../harness/postgres.ts';
import { carrom } from '../../harness/process.ts';
import { hashMatch } from '../../shared-sim/index.ts';
import type { Table } from './table.ts';
import type { World } from './world.ts';

type Check = (world: World, tables: Table[]) => Promise<string[]>;

/** Longer than a dead node's lease on a job, and than the back-off after the few failures that a job meets here. */
const OUTBOX_WAIT_MS = 240_000;

const storedOnce: Check = async ({ cluster }, tables) => {
  const logs = await query<{ id: string; log: unknown }>(
    cluster.url,
    `SELECT match_id AS id, json_agg(json_build_object('seq', seq, 'seat', seat, 'placement', placement, 'angle', angle,
       'power', power, 'hash', hash) ORDER BY seq) AS log FROM actions GROUP BY match_id`,
  );
  const stored = new Map(logs.map(({ id, log }) => [id, log]));
  return tables
    .filter(({ id, acknowledged }) => !isDeepStrictEqual(stored.get(id) ?? [], acknowledged))
    .map(({ id }) => `Match ${id}: the stored shots are not those that were acknowledged.`);
};

const auditIsClean: Check = async ({ cluster }) => {
  const { code, stdout, stderr } = await carrom(['audit'], { DATABASE_URL: cluster.url });
  return code === 0 ? [] : [`carrom audit failed: ${stdout}${stderr}`];
};

const hashesAgree: Check = async (_world, tables) => {
  const complaints = await Promise.all(
    tables.map(async ({ id, players, state }) => {
      const views = await Promise.all(players.map(({ client }) => client.getMatch(id)));
      return views.every(({ hash }) => hash === hashMatch(state))
        ? []
        : [`Match ${id}: the players' hash is not the server's.`];
    }),
  );
  return complaints.flat();
};

/** Those whose last shot passed the turn. A player who has shot since the turn came to them knows that it is theirs. */
export function tablesOwed(what: 'push' | 'mail', tables: Table[]): Table[] {
  return tables
    .filter(({ byMail }) => (byMail ? 'mail' : 'push') === what)
    .filter(({ state, acknowledged }) => !state.result && state.seq > 0 && acknowledged.at(-1)?.seat !== state.turn);
}

function wasPushed({ id, players, state }: Table): boolean {
  return players[state.turn].inbox.received.some(({ message: { notification } }) => {
    const { kind, matchId, seq } = notification.data;
    return kind === 'turn' && matchId === id && seq === state.seq;
  });
}

/** Those that are left once the outbox is empty. */
async function lasting({ cluster }: World, complain: () => string[]): Promise<string[]> {
  const giveUpAt = performance.now() + OUTBOX_WAIT_MS;
  while (complain().length > 0 && performance.now() < giveUpAt) {
    if ((await query(cluster.url, 'SELECT FROM jobs LIMIT 1')).length === 0) break;
    await sleep(200);
  }
  return complain();
}

const turnsWerePushed: Check = (world, tables) =>
  lasting(world, () =>
    tablesOwed('push', tables)
      .filter((table) => !wasPushed(table))
      .map(({ id }) => `Match ${id}: the waiting player has had no push.`),
  );

const nothingWentUnmailed: Check = (world, tables) =>
  lasting(world, () => [
    ...tables
      .filter(({ players }) => players.some(({ mail }) => mail?.length === 0))
      .map(({ id }) => `Match ${id}: a player has had no code.`),
    ...tablesOwed('mail', tables)
      .filter(({ players, state }) => !players[state.turn].mail?.some((mail) => linksIn(mail).length > 0))
      .map(({ id }) => `Match ${id}: the waiting player has had no mail.`),
  ]);

const CHECKS = { storedOnce, auditIsClean, hashesAgree, turnsWerePushed, nothingWentUnmailed };

export type FaultsByCheck = Record<keyof typeof CHECKS, string[]>;

export async function runChecks(world: World, tables: Table[]): Promise<FaultsByCheck> {
  const verdicts = Object.entries(CHECKS).map(async ([name, check]) => [name, await check(world, tables)]);
  return Object.fromEntries(await Promise.all(verdicts));
}
