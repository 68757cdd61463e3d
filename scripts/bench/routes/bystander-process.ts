// Takes shots in matches of its own from each "start" until the next "stop", and answers with their times.
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from './http.ts';

type Table = { id: string; tokens: string[]; state: { seq: number; turn: number } };

const PACE_MS = 10;
/** Enough that none of their players reaches the rate of requests. */
const TABLES = 4;
/** It touches nothing, so every shot costs the same and no match ends. */
const MISS = { placement: 0, angle: 180_000, power: 0 };

const api = `${process.argv[2]}/api`;

async function openTable(): Promise<Table> {
  const tokens: string[] = [];
  for (const name of ['Bystander', 'Passer-by']) {
    tokens.push((await call<{ token: string }>('POST', `${api}/players`, undefined, { name })).token);
  }
  const { inviteToken } = await call<{ inviteToken: string }>('POST', `${api}/matches`, tokens[0]);
  return { ...(await call<Table>('POST', `${api}/invites/${inviteToken}/accept`, tokens[1])), tokens };
}

const tables = await Promise.all(Array.from({ length: TABLES }, openTable));
let taken = 0;
let isWanted = false;

async function shootWhileWanted(): Promise<void> {
  const times: number[] = [];
  let refused = 0;
  do {
    const table = tables[taken++ % TABLES];
    const { seq, turn } = table.state;
    const sentAt = performance.now();
    await call<Table>('POST', `${api}/matches/${table.id}/shots`, table.tokens[turn], { seq, ...MISS }).then(
      ({ state }) => Object.assign(table, { state }),
      () => refused++,
    );
    const took = performance.now() - sentAt;
    times.push(took);
    // The shots that were due meanwhile would have waited too. Without them one long stall would not move the median.
    for (let waited = took - PACE_MS; waited > PACE_MS; waited -= PACE_MS) times.push(waited);
    if (isWanted && took < PACE_MS) await sleep(PACE_MS - took);
  } while (isWanted);
  process.send?.({ times, refused });
}

process.on('message', (word) => {
  isWanted = word === 'start';
  if (isWanted) void shootWhileWanted();
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
