// npm run bench:pictures: how long a link's picture takes, and what a thousand at once do to another player's shots.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { spawnServer } from '../../../harness/process.ts';
import { embeddedStorage } from '../../../harness/storage.ts';
import { SERVICE_KEY } from '../../../harness/webhook-receiver.ts';
import { seededRandom } from '../../traffic.ts';
import { call, measure, openTable, shooter } from '../api/load.ts';

const CROWD = 1000;
const ALONE = 50;
const random = seededRandom(1);

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

async function fetchPicture(address: string): Promise<{ ms: number; bytes: number }> {
  const startedAt = performance.now();
  const response = await fetch(address);
  if (response.headers.get('Content-Type') !== 'image/jpeg') throw new Error(`${address}: ${response.status}`);
  const { byteLength } = await response.arrayBuffer();
  return { ms: performance.now() - startedAt, bytes: byteLength };
}

async function bench(): Promise<void> {
  const server = await spawnServer({ ...(await embeddedStorage()), SERVICE_KEY, RATE_LIMITS: 'off' });
  const table = await openTable(server.url);
  const shoot = shooter(server.url, table);
  async function nextTurn(): Promise<string> {
    if (table.state.seq >= 100) Object.assign(table, await openTable(server.url));
    await shoot();
    const address = `${server.url}/api/service/matches/${table.id}`;
    return (await call<{ pictureUrl: string }>('GET', address, SERVICE_KEY)).pictureUrl;
  }
  console.log(`The first picture: ${(await fetchPicture(await nextTurn())).ms.toFixed(0)} ms`);

  const taken: Record<string, { ms: number; bytes: number }[]> = {
    'The latest turn': [],
    'The same again': [],
    'An old turn': [],
  };
  const addresses: string[] = [];
  while (addresses.length < CROWD + ALONE) addresses.splice(random(addresses.length + 1), 0, await nextTurn());
  for (const old of addresses.splice(0, ALONE)) {
    const latest = await nextTurn();
    for (const [at, list] of Object.values(taken).entries()) list.push(await fetchPicture([latest, latest, old][at]));
  }
  for (const [which, list] of Object.entries(taken)) {
    const largest = Math.ceil(Math.max(...list.map(({ bytes }) => bytes)) / 1000);
    console.log(`${which}: median ${median(list.map(({ ms }) => ms)).toFixed(1)} ms, at most ${largest} KB`);
  }

  const quiet = (await measure([shoot], 300)).latencies;
  // The crowd is another process, so that the time it spends reading is not counted as the server's.
  const crowd = fork(fileURLToPath(import.meta.url));
  await once(crowd, 'message');
  crowd.send(addresses);
  const startedAt = performance.now();
  const busy: number[] = [];
  while (crowd.exitCode === null) busy.push(...(await measure([shoot], 1)).latencies);
  if (crowd.exitCode !== 0) throw new Error('The crowd did not get every picture.');
  const seconds = (performance.now() - startedAt) / 1000;
  quiet.push(...(await measure([shoot], 300)).latencies);
  console.log(
    `${CROWD} at once took ${seconds.toFixed(0)} s. A shot: median ${median(busy).toFixed(1)} ms, against ${median(quiet).toFixed(1)} ms`,
  );
  await server.kill('SIGTERM');
}

if (process.send) {
  process.send('ready');
  const [addresses] = await once(process, 'message');
  await Promise.all((addresses as string[]).map(fetchPicture));
  process.exit();
} else {
  await bench();
}
