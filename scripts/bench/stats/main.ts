// npm run bench:stats: the operator's stats and the host's lists, on a PostgreSQL that holds a year of matches.
import { cpus, loadavg } from 'node:os';
import { Command } from 'commander';
import { pino } from 'pino';
import { findPlayers } from '../../../api/admin/lookup.ts';
import { MATCHES_SAMPLED, readStats } from '../../../api/admin/stats.ts';
import { openDatabase } from '../../../api/core/db/database.ts';
import { listNewest } from '../../../api/matches/listing.ts';
import { EMPTY_TALLY } from '../../../api/matches/stored-match.ts';
import { createDatabase, query, startCluster } from '../../../harness/postgres.ts';
import { createMatch } from '../../../shared-sim/index.ts';
import { requirePostgres, wholeNumber } from '../../traffic.ts';
import { quantile } from '../physics/statistics.ts';

const ROUNDS = 3;

const { matches } = new Command().option('--matches <n>', 'how many', wholeNumber, 1_000_000).parse().opts();
const players = Math.ceil(matches / 10);

/** Nine in ten have ended. Only the newest have actions, since stats read no others. */
async function fill(url: string): Promise<void> {
  const created = createMatch({ rules: 'boards', seed: 1 });
  if (!created.ok) throw new Error(created.message);
  const [setup, state, tally] = [created.match.setup, created.match, EMPTY_TALLY].map((each) => JSON.stringify(each));
  const uuid = (number: string): string => `lpad(to_hex(${number}), 32, '0')::uuid`;
  const madeAt = (count: number): string => `now() - n * interval '365 days' / ${count}`;
  await query(
    url,
    `SET session_replication_role = replica;
     INSERT INTO players (id, name, created_at) SELECT ${uuid('n')}, 'Player ' || n, ${madeAt(players)} FROM generate_series(1, ${players}) n;
     INSERT INTO sessions (id, token_hash, player_id, label, created_at, last_seen_at, expires_at)
       SELECT id, id, id, '', created_at, created_at, 'infinity' FROM players;
     INSERT INTO matches (id, setup, state, seq, hash, rev, status, pace, guide, auto_place, rated, tally, nudged, created_at, ended_at, ending)
       SELECT ${uuid('n')}, '${setup}', '${state}', 0, '', 1, CASE n % 10 WHEN 0 THEN 'playing' ELSE 'over' END::match_status,
         'anytime', 'full', true, false, '${tally}', false, ${madeAt(matches)}, CASE WHEN n % 10 > 0 THEN ${madeAt(matches)} END,
         CASE n % 10 WHEN 0 THEN NULL WHEN 1 THEN 'abandoned' ELSE 'finished' END::ending
       FROM generate_series(1, ${matches}) n;
     INSERT INTO seats (match_id, seat, player_id, host, pending, urgency, active_at, acted_seq, potted, opened, timeouts, wants_anytime)
       SELECT ${uuid('n')}, seat, ${uuid(`1 + (n + seat) % ${players}`)}, seat = 0, false, CASE n % 10 WHEN 0 THEN 2 - seat ELSE 0 END,
         ${madeAt(matches)}, 0, 0, true, 0, false
       FROM generate_series(1, ${matches}) n, generate_series(0, 1) seat;
     INSERT INTO actions (match_id, at, seq, type, seat, hash)
       SELECT ${uuid('n')}, now() + seq * interval '1 hour', seq, 'shot', seq % 2, ''
       FROM generate_series(1, 100) seq, generate_series(1, ${Math.min(matches, MATCHES_SAMPLED)}) n`,
  );
  await query(url, 'VACUUM ANALYZE');
}

async function medianMs(work: () => Promise<unknown>, rounds = ROUNDS): Promise<number> {
  const times: number[] = [];
  while (times.length < rounds) {
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return quantile(times, 0.5);
}

const cluster = await startCluster(requirePostgres());
try {
  const DATABASE_URL = await createDatabase(cluster.url);
  const database = await openDatabase({ DATABASE_URL, DATA_DIR: '' }, pino({ level: 'silent' }));
  const { prisma } = database;
  await fill(DATABASE_URL);
  const stats = (): ReturnType<typeof readStats> => readStats({ prisma, clock: () => new Date() }, 7);
  const counted = await stats();
  console.log(
    `${counted.matches} matches, ${counted.players} players; ${cpus().length} cores, load ${loadavg()[0].toFixed(1)}`,
  );

  const plain = "SELECT status, state->'result'->>'reason', count(*) FROM matches GROUP BY 1, 2";
  const baseline = await medianMs(() => query(DATABASE_URL, plain), 1);
  console.log(`  counting the endings from the matches' rows: ${Math.round(baseline)} ms`);
  const { id: playerId } = await prisma.player.findFirstOrThrow();
  for (const [what, work] of Object.entries({
    stats,
    'finding a player by name': () => findPlayers(prisma, 'AYER 777', 20),
    'a page of all matches': () => listNewest(prisma, { limit: 20 }),
    "a page of a player's matches": () => listNewest(prisma, { playerId, limit: 20 }),
  })) {
    const ms = await medianMs(work);
    console.log(`  ${what}: ${Math.round(ms)} ms, ${(ms / baseline).toFixed(3)} of that`);
  }
  await database.close();
} finally {
  await cluster.remove();
}
