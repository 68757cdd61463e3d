// npm run bench:competitions: what entering and starting a large knock-out cost, and what competitions add to a shot.
import { cpus, loadavg } from 'node:os';
import { followMatches } from '../../../api/competitions/results.ts';
import { followAttendance } from '../../../api/competitions/waiting.ts';
import { Client, type HostedCompetition, ServiceClient } from '../../../client/index.ts';
import { MISS } from '../../../harness/players.ts';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { startServer, type TestServer } from '../../../harness/server.ts';
import { SERVICE_KEY } from '../../../harness/webhook-receiver.ts';
import { requirePostgres } from '../../traffic.ts';
import { interleave, openTable, type Step, shooter, type Table } from '../api/load.ts';
import { quantile } from '../physics/statistics.ts';

const SIZES = [16, 256];
const STARTS = 7;
const WARM_UPS = 2;

function report(what: string, times: number[], baseline: number[]): void {
  const [own, base] = [quantile(times, 0.5), quantile(baseline, 0.5)];
  console.log(`  ${what}: ${own.toFixed(1)} ms against ${base.toFixed(1)} ms, ${(own / base).toFixed(2)} times`);
}

/** Returns the last that it started. */
async function benchStarts(host: ServiceClient): Promise<HostedCompetition> {
  const users = Array.from({ length: Math.max(...SIZES) }, (_, index) => `user-${index}`);
  for (const user of users) await host.savePlayer(user, 'Player');
  const times = SIZES.map((): number[] => []);
  const started: HostedCompetition[] = [];
  for (let round = -WARM_UPS; round < STARTS; round++) {
    for (const [index, size] of SIZES.entries()) {
      const { id } = await host.createCompetition({ name: 'Cup', kind: 'knock-out', players: users.slice(0, size) });
      const startedAt = performance.now();
      started.push(await host.startCompetition(id));
      if (round >= 0) times[index].push(performance.now() - startedAt);
    }
  }
  report('starting a knock-out of 256, against one of 16', times[1], times[0]);
  return started[started.length - 1];
}

/** Each list is entered into a new knock-out, which is then started. */
async function benchLists(host: ServiceClient): Promise<void> {
  const [entering, starting] = [SIZES.map((): number[] => []), SIZES.map((): number[] => [])];
  for (let round = -WARM_UPS; round < STARTS; round++) {
    for (const [index, size] of SIZES.entries()) {
      const rows = Array.from({ length: size }, (_, row) => `${row + 1},Member ${row},member${row}@example.com`);
      const { id } = await host.createCompetition({ name: 'Cup', kind: 'knock-out' });
      const before = performance.now();
      await host.enterRoster(id, ['No.,Name,Email', ...rows].join('\r\n'));
      const between = performance.now();
      await host.startCompetition(id);
      if (round < 0) continue;
      entering[index].push(between - before);
      starting[index].push(performance.now() - between);
    }
  }
  report('entering a list of 256, against starting its knock-out', entering[1], starting[1]);
  report('entering a list of 256, against one of 16', entering[1], entering[0]);
}

async function firstTable(baseUrl: string, host: ServiceClient, cup: HostedCompetition): Promise<Table> {
  const [{ matchId, players }] = cup.fixtures;
  const users = players.map((id) => cup.entrants.find((each) => each.id === id)?.externalId as string);
  const tokens = await Promise.all(users.map(async (user) => (await host.signIn(user)).token));
  const { id, state } = await new Client({ baseUrl, token: tokens[0] }).getMatch(matchId as string);
  return { id, tokens, state };
}

/** The baseline is the same server with the competitions' listeners taken out, which is all of them that a shot meets. */
async function benchShots({ url, context }: TestServer, fixture: Table): Promise<void> {
  const all = context.listeners;
  function contender(table: Table, listeners: typeof all): Step[] {
    const shoot = shooter(url, table, () => MISS);
    return [
      () => {
        context.listeners = listeners;
        return shoot();
      },
    ];
  }
  const others = all.filter((listener) => listener !== followMatches && listener !== followAttendance);
  const contenders = [
    contender(await openTable(url), others),
    contender(await openTable(url), all),
    contender(fixture, all),
  ];
  const [without, ordinary, inFixture] = await interleave(contenders, 200, 3);
  report('an ordinary shot, against one with no competitions', ordinary.latencies, without.latencies);
  report('a shot in a fixture, against the same', inFixture.latencies, without.latencies);
}

const cluster = await startCluster(requirePostgres(), { fsync: true });
try {
  const server = await startServer({
    DATABASE_URL: await createDatabase(cluster.url),
    SERVICE_KEY,
    LOG_LEVEL: 'error',
  });
  const host = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  console.log(`${cpus().length} cores, load ${loadavg()[0].toFixed(1)}; medians`);
  await benchShots(server, await firstTable(server.url, host, await benchStarts(host)));
  await benchLists(host);
  await server.stop();
} finally {
  await cluster.remove();
}
