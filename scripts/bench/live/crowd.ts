// Thousands of idle sockets on one node, beside matches in play.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { WebSocket } from 'ws';
import type { ServerProcess } from '../../../harness/process.ts';
import { openSocket, type Player, signUp, startMatch, Table, type Timing } from './table.ts';

export const PROBE = { NODE_OPTIONS: `--import ${new URL('probe.mjs', import.meta.url)}` };

const MATCHES_PER_PAIR = 10;
const AT_ONCE = 8;
const AIMS_PER_SECOND = 15;
/** Each turn is two seconds of aiming, a shot, and two of watching it. */
const AIMING_MS = 2000;
const WATCHING_MS = 2000;

/** Bytes: on the JavaScript heap and in its buffers, and resident in the whole process. */
export type Memory = { heap: number; resident: number };
export type Crowd = { sockets: number; matches: number; seconds: number };
export type Weight = { perSocket: Memory; total: Memory };
type Probed = Pick<ServerProcess, 'url' | 'pid' | 'output'>;

async function waitFor<Value>(what: string, look: () => Value | undefined): Promise<Value> {
  for (let tries = 0; tries < 1200; tries++) {
    const value = look();
    if (value !== undefined) return value;
    await sleep(50);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

async function probe({ pid, output }: Probed): Promise<Memory> {
  const from = output().length;
  process.kill(pid, 'SIGUSR2');
  return JSON.parse(await waitFor('the probe', () => /memory (.*)\n/.exec(output().slice(from))?.[1]));
}

/** Read again and again until it stops falling, since a process is slow to give back what it needed for a while. */
async function memoryOf(server: Probed): Promise<Memory> {
  for (let last = await probe(server); ; ) {
    const memory = await probe(server);
    if (memory.resident > 0.995 * last.resident) return memory;
    last = memory;
  }
}

async function inBatches<Value>(count: number, make: (index: number) => Promise<Value>): Promise<Value[]> {
  const made: Value[] = [];
  while (made.length < count) {
    const length = Math.min(AT_ONCE, count - made.length);
    made.push(...(await Promise.all(Array.from({ length }, (_, index) => make(made.length + index)))));
  }
  return made;
}

/** What each idle socket adds to a server that has been warmed by `work`, which is done again once they are open. */
async function weighSockets(
  server: Probed,
  count: number,
  open: (index: number) => Promise<WebSocket>,
  work: () => Promise<unknown>,
): Promise<Weight> {
  await work();
  const before = await memoryOf(server);
  const sockets = await inBatches(count, open);
  await work();
  const after = await memoryOf(server);
  const lost = sockets.filter(({ readyState }) => readyState !== WebSocket.OPEN).length;
  for (const socket of sockets) socket.terminate();
  if (lost > 0) throw new Error(`${lost} of ${count} idle sockets were closed`);
  const each = (kind: keyof Memory): number => (after[kind] - before[kind]) / count;
  return { perSocket: { heap: each('heap'), resident: each('resident') }, total: after };
}

async function play(table: Table, seconds: number): Promise<Timing[]> {
  const timings: Timing[] = [];
  const endsAt = performance.now() + seconds * 1000;
  await sleep(Math.random() * (AIMING_MS + WATCHING_MS));
  while (performance.now() < endsAt) {
    for (let aims = 0; aims < (AIMS_PER_SECOND * AIMING_MS) / 1000; aims++) {
      table.aim(aims);
      await sleep(1000 / AIMS_PER_SECOND);
    }
    timings.push(await table.shoot());
    await sleep(WATCHING_MS);
  }
  return timings;
}

/** Two idle sockets to a match, as when both players have left it open. */
async function idleSeats(url: string, count: number): Promise<[Player, string][]> {
  const matches = Math.ceil(count / 2);
  const pairs = await inBatches(Math.ceil(matches / MATCHES_PER_PAIR), () => signUp([url, url]));
  const seats = await inBatches(matches, async (index) => {
    const pair = pairs[index % pairs.length];
    const { id } = await startMatch(pair, 'anytime');
    return pair.map((player): [Player, string] => [player, id]);
  });
  return seats.flat();
}

export async function crowdOurs(server: Probed, crowd: Crowd): Promise<Weight & { timings: Timing[] }> {
  const seats = await idleSeats(server.url, crowd.sockets);
  const tables = await inBatches(crowd.matches, () => Table.open([server.url, server.url]));
  let timings: Timing[] = [];
  const playAll = async (): Promise<void> => {
    timings = (await Promise.all(tables.map((table) => play(table, crowd.seconds)))).flat();
  };
  const weight = await weighSockets(server, crowd.sockets, (index) => openSocket(...seats[index]), playAll);
  for (const table of tables) table.close();
  return { ...weight, timings };
}

export async function crowdBare({ sockets, seconds }: Crowd): Promise<Weight> {
  const child = spawn(process.execPath, [fileURLToPath(new URL('bare-server.mjs', import.meta.url))], { env: PROBE });
  let output = '';
  child.stdout.on('data', (text) => {
    output += text;
  });
  try {
    const url = await waitFor('the bare server', () => /(http:.*)\n/.exec(output)?.[1]);
    const open = (): Promise<WebSocket> => openSocket({ url, token: 'x'.repeat(43) }, crypto.randomUUID());
    const comeAndGo = async (): Promise<void> => {
      for (const socket of await inBatches(200, open)) socket.close();
      await sleep(seconds * 500);
    };
    return await weighSockets({ url, pid: child.pid as number, output: () => output }, sockets, open, comeAndGo);
  } finally {
    child.kill();
  }
}
