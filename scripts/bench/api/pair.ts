// Whether a pair's page slows as they play, and whether filling it after an upgrade holds up anyone's shot.
import { setTimeout as sleep } from 'node:timers/promises';
import { playOn, startMatch } from '../../../harness/players.ts';
import { createDatabase, query } from '../../../harness/postgres.ts';
import { spawnServer } from '../../../harness/process.ts';
import { compare } from './growth.ts';
import { call, interleave, openTable, type Step, shooter } from './load.ts';

const ROUNDS = 300;
const MATCHES_A_DAY = 3;

/** Copies one played-out match with its question, back through the days, and leaves them as an upgrade would. */
async function serveWithStory(clusterUrl: string, matches: number) {
  const databaseUrl = await createDatabase(clusterUrl);
  const { url, kill } = await spawnServer({ DATABASE_URL: databaseUrl });
  const { id, asha, ben, players } = await startMatch(url, { table: 'family', coins: [5, 5] });
  const { state } = await playOn(players, id, { level: 'hard' });
  await players[state.result?.winner ?? 0].put(`/api/matches/${id}/question`, { text: 'Tea?' });
  const table = await openTable(url);
  await query(
    databaseUrl,
    `CREATE TEMP TABLE copies AS SELECT gen_random_uuid() AS copy, now() - n * interval '1 day' / ${MATCHES_A_DAY} AS time
       FROM generate_series(2, ${matches}) n;
     INSERT INTO matches SELECT made.* FROM copies, matches, json_populate_record(matches,
       json_build_object('id', copy, 'code', NULL, 'invite_token', NULL, 'ended_at', time)) made WHERE matches.id = '${id}';
     INSERT INTO seats SELECT made.* FROM copies, seats,
       json_populate_record(seats, json_build_object('match_id', copy)) made WHERE seats.match_id = '${id}';
     INSERT INTO actions SELECT made.* FROM copies, actions,
       json_populate_record(actions, json_build_object('match_id', copy, 'at', time)) made WHERE actions.match_id = '${id}';
     UPDATE opponents SET filed = false; ANALYZE`,
  );
  const get = (part: string) => call('GET', `${url}/api/me/opponents/${ben.id}/${part}`, asha.token);
  const parts = ['story', 'matches?limit=5', 'matches?limit=5&only=asked'];
  const open: Step = () => Promise.all(parts.map(get)).then(Boolean);
  async function filled(): Promise<void> {
    while (!(await asha.get(`/api/me/opponents/${ben.id}/story`)).body.complete) await sleep(500);
  }
  const shoot = shooter(url, table, () => ({ placement: 0, angle: 180_000, power: 0 }));
  return { open, shoot, filled, stop: () => kill('SIGTERM') };
}

export async function benchPair(clusterUrl: string): Promise<void> {
  const both = [await serveWithStory(clusterUrl, 20), await serveWithStory(clusterUrl, 2000)];
  const began = performance.now();
  const time = (part: 'open' | 'shoot') =>
    interleave(
      both.map((each) => [each[part]]),
      ROUNDS,
      1,
    );
  // Until the background has begun.
  await sleep(2500);
  compare('a shot while 2,000 matches are being filed, against none', await time('shoot'));
  for (const { filled } of both) await filled();
  console.log(`  2,000 matches were filed and replayed in ${((performance.now() - began) / 1000).toFixed(0)} s`);
  compare("a pair's page after 2,000 matches against 20", await time('open'));
  await Promise.all(both.map(({ stop }) => stop()));
}
