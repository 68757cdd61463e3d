// Whether a shot or the list costs more as a match, or the database, grows.
import { readMigrations } from '../../../api/core/db/migrate.ts';
import { createDatabase, query } from '../../../harness/postgres.ts';
import { spawnServer } from '../../../harness/process.ts';
import { quantile } from '../physics/statistics.ts';
import { call, interleave, measure, openTable, type Sample, type Step, shooter, type Table } from './load.ts';

const SHOTS_A_MATCH = 100;
const LISTED = 20;
const ROUNDS = 300;

export function compare(what: string, [small, large]: Sample[]): void {
  const [before, after] = [small, large].map(({ latencies }) => quantile(latencies, 0.5));
  console.log(
    `  ${what}: ${(after / before).toFixed(2)}x (median ${after.toFixed(2)} ms against ${before.toFixed(2)} ms)`,
  );
}

/** The same shot at the same position throughout, so that only the storage can differ. */
const misser = (url: string, table: Table): Step =>
  shooter(url, table, () => ({ placement: 0, angle: 180_000, power: 0 }));

export async function benchBySeq(clusterUrl: string): Promise<void> {
  const server = await spawnServer({ DATABASE_URL: await createDatabase(clusterUrl) });
  const { url } = server;
  const long = await openTable(url);
  await measure([misser(url, long)], 1000 - ROUNDS);
  const short = await Promise.all(Array.from({ length: ROUNDS / 10 }, () => openTable(url, {}, long.tokens)));
  let turn = 0;
  const early: Step = () => misser(url, short[turn++ % short.length])();
  compare('a shot at seq 1,000 against seq 10', await interleave([[early], [misser(url, long)]], ROUNDS, 1));
  await server.kill('SIGTERM');
}

/** The first page of the list, for a player with 1,000 matches and for one with a page of them. */
export async function benchByMatches(clusterUrl: string): Promise<void> {
  const { url, kill } = await spawnServer({ DATABASE_URL: await createDatabase(clusterUrl) });
  const listers: Step[][] = [];
  for (const count of [LISTED, 1000]) {
    const { tokens } = await openTable(url);
    for (let made = 1; made < count; made++) await openTable(url, {}, tokens);
    listers.push([() => call('GET', `${url}/api/matches`, tokens[0]).then(Boolean)]);
  }
  compare('the list of a player with 1,000 matches against 20', await interleave(listers, ROUNDS, 1));
  await kill('SIGTERM');
}

/** A player's ended matches, dealt among 200 opponents, and counted as an upgrade counts them. */
async function serveWithHistory(
  clusterUrl: string,
  matches: number,
): Promise<{ list: Step; stop(): Promise<unknown> }> {
  const databaseUrl = await createDatabase(clusterUrl);
  const { url, kill } = await spawnServer({ DATABASE_URL: databaseUrl });
  const { id, tokens } = await openTable(url);
  await call('POST', `${url}/api/matches/${id}/resignation`, tokens[1], {});
  const migration = readMigrations().find(({ name }) => name.endsWith('hosting'))?.sql ?? '';
  await query(
    databaseUrl,
    `CREATE TEMP TABLE copies AS SELECT gen_random_uuid() AS copy, md5((n % 200)::text)::uuid AS rival
       FROM generate_series(1, ${matches}) n;
     INSERT INTO players (id, name, created_at) SELECT DISTINCT rival, 'Player', now() FROM copies;
     INSERT INTO matches SELECT made.* FROM copies, matches,
       json_populate_record(matches, json_build_object('id', copy, 'code', NULL, 'invite_token', NULL)) made WHERE matches.id = '${id}';
     INSERT INTO seats SELECT made.* FROM copies, seats, json_populate_record(seats,
       json_build_object('match_id', copy, 'player_id', CASE seat WHEN 0 THEN player_id ELSE rival END)) made
       WHERE seats.match_id = '${id}';
     TRUNCATE opponents; ${migration.slice(migration.indexOf('INSERT INTO "opponents"'))}; ANALYZE`,
  );
  return { list: () => call('GET', `${url}/api/me/opponents`, tokens[0]).then(Boolean), stop: () => kill('SIGTERM') };
}

export async function benchOpponents(clusterUrl: string): Promise<void> {
  const both = [await serveWithHistory(clusterUrl, 1000), await serveWithHistory(clusterUrl, 10_000)];
  const listers = both.map(({ list }) => [list]);
  compare('the opponents of a player with 10,000 matches against 1,000', await interleave(listers, ROUNDS, 1));
  await Promise.all(both.map(({ stop }) => stop()));
}

/** Copies of a real match, each with players of its own, and with their shots interleaved as play would leave them. */
async function copyMatch(databaseUrl: string, id: string, copies: number): Promise<void> {
  await query(
    databaseUrl,
    `CREATE TEMP TABLE copies AS SELECT gen_random_uuid() AS copy FROM generate_series(1, ${copies});
     INSERT INTO players (id, name, created_at) SELECT copy, 'Player', now() FROM copies;
     INSERT INTO matches SELECT (json_populate_record(matches, json_build_object('id', copy, 'code', NULL, 'invite_token', NULL))).*
       FROM copies, matches WHERE id = '${id}';
     INSERT INTO seats SELECT (json_populate_record(seats, json_build_object('match_id', copy, 'player_id', copy))).*
       FROM copies, seats WHERE match_id = '${id}';
     INSERT INTO actions (match_id, at, seq, type, placement, angle, power, seat, hash)
       SELECT copy, at, seq, type, placement, angle, power, seat, hash FROM copies, actions WHERE match_id = '${id}' ORDER BY seq`,
  );
  await query(databaseUrl, 'VACUUM ANALYZE');
}

async function serveWithShots(
  clusterUrl: string,
  shots: number,
): Promise<{ shoot: Step; list: Step; stop(): Promise<unknown> }> {
  const databaseUrl = await createDatabase(clusterUrl);
  const { url, kill } = await spawnServer({ DATABASE_URL: databaseUrl });
  const model = await openTable(url);
  await measure([shooter(url, model)], SHOTS_A_MATCH);
  await copyMatch(databaseUrl, model.id, shots / SHOTS_A_MATCH);
  const [{ log, whole }] = await query<{ log: number; whole: number }>(
    databaseUrl,
    `SELECT pg_total_relation_size('actions') / count(*) AS log,
       (SELECT sum(pg_total_relation_size(name)) FROM unnest('{actions,matches,seats}'::regclass[]) name)::bigint / count(*) AS whole
     FROM actions`,
  );
  console.log(
    `  with ${shots.toLocaleString('en')} stored: ${log} bytes a shot with its index, ${whole} with its share of the match`,
  );

  const tables = await Promise.all(Array.from({ length: LISTED }, () => openTable(url, {}, model.tokens)));
  let turn = 0;
  return {
    shoot: () => misser(url, tables[turn++ % LISTED])(),
    list: () => call('GET', `${url}/api/matches`, model.tokens[0]).then(Boolean),
    stop: () => kill('SIGTERM'),
  };
}

export async function benchBySize(clusterUrl: string): Promise<void> {
  const both = [await serveWithShots(clusterUrl, 100_000), await serveWithShots(clusterUrl, 1_000_000)];
  compare(
    'a shot with a million stored against 100,000',
    await interleave(
      both.map(({ shoot }) => [shoot]),
      ROUNDS,
      1,
    ),
  );
  compare(
    'the list with a million stored against 100,000',
    await interleave(
      both.map(({ list }) => [list]),
      ROUNDS,
      1,
    ),
  );
  await Promise.all(both.map(({ stop }) => stop()));
}
