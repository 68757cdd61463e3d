// `npm run bench:aim`: how many matches three nodes carry while someone in each aims at a player on another node.
import { existsSync, readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import type { WebSocket } from 'ws';
import { createDatabase, query, startCluster } from '../../../harness/postgres.ts';
import { type ServerProcess, spawnServer } from '../../../harness/process.ts';
import { requirePostgres, wholeNumber } from '../../traffic.ts';
import { quantile } from '../physics/statistics.ts';
import { openSocket, signUp, startMatch } from './table.ts';

const AIMS_PER_SECOND = 15;
const IN_TIME_MS = 250;
const AT_ONCE = 25;
const MICROSECONDS_A_TICK = 10_000;

const { most, seconds } = new Command()
  .option('--most <count>', 'matches at which to stop doubling', wholeNumber, 1600)
  .option('--seconds <count>', 'of aiming at each count', wholeNumber, 6)
  .parse()
  .opts<{ most: number; seconds: number }>();

let delays: number[] = [];

/** Returns the socket that aims. An aim's `seq` is passed on unchecked, so it carries the time of sending. */
async function openMatch(urls: string[]): Promise<WebSocket> {
  const players = await signUp(urls);
  const { id } = await startMatch(players, 'anytime');
  const [aiming, watching] = await Promise.all(players.map((player) => openSocket(player, id)));
  watching.on('message', (data) => {
    const { type, seq } = JSON.parse(data.toString());
    if (type === 'aim') delays.push(performance.now() - seq);
  });
  return aiming;
}

/** Spread evenly, as people's are. Returns how many were due. */
async function aim(sockets: WebSocket[], duration: number): Promise<number> {
  const [startedAt, due] = [performance.now(), sockets.length * AIMS_PER_SECOND * duration];
  for (let sent = 0; sent < due; await sleep(2)) {
    const now = performance.now();
    for (; sent < Math.min(due, (due * (now - startedAt)) / (duration * 1000)); sent++) {
      sockets[sent % sockets.length].send(
        JSON.stringify({ type: 'aim', seq: Math.round(now), placement: 0, pull: null }),
      );
    }
  }
  await sleep(2000);
  return due;
}

/** Processor time, from Linux's own count. */
function microsecondsOf({ pid }: { pid: number }): number {
  if (!existsSync(`/proc/${pid}`)) return 0;
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_A_TICK;
}

/** Returns what tells the time that they have used since. An idle connection may have closed meanwhile. */
function stopwatch(processes: { pid: number }[]): () => number {
  const before = processes.map(microsecondsOf);
  return () => processes.reduce((sum, each, index) => sum + Math.max(0, microsecondsOf(each) - before[index]), 0);
}

async function measure(sockets: WebSocket[], nodes: ServerProcess[], url: string): Promise<Record<string, number>> {
  await aim(sockets, 2);
  const sessions = await query<{ pid: number }>(
    url,
    `SELECT pid FROM pg_stat_activity WHERE application_name = 'node'`,
  );
  delays = [];
  const watches = [nodes, sessions].map(stopwatch);
  const due = await aim(sockets, seconds);
  const [inNodes, inDatabase] = watches.map((spent) => Math.round(spent() / delays.length));
  return {
    matches: sockets.length,
    'in time': Number((delays.filter((delay) => delay <= IN_TIME_MS).length / due).toFixed(3)),
    'median, ms': Math.round(quantile(delays, 0.5)),
    "nodes' µs an aim": inNodes,
    "database's µs an aim": inDatabase,
    load: Math.round(loadavg()[0]),
  };
}

const cluster = await startCluster(requirePostgres(), { fsync: true });
const nodes: ServerProcess[] = [];
try {
  const url = await createDatabase(cluster.url);
  while (nodes.length < 3) nodes.push(await spawnServer({ DATABASE_URL: `${url}?application_name=node` }));
  const pairs = nodes.map((node, index) => [node.url, nodes[(index + 1) % nodes.length].url]);
  const sockets: WebSocket[] = [];
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  for (let count = 2 * AT_ONCE; count <= most; count *= 2) {
    while (sockets.length < count) {
      const opening = Array.from({ length: AT_ONCE }, (_, index) => openMatch(pairs[(sockets.length + index) % 3]));
      sockets.push(...(await Promise.all(opening)));
    }
    const row = await measure(sockets, nodes, url);
    console.log(JSON.stringify(row));
    if (row['median, ms'] > IN_TIME_MS) break;
  }
} finally {
  await Promise.all(nodes.map((node) => node.kill()));
  await cluster.remove();
}
