// Our shots beside boardgame.io's moves: the same matches, through the same rules, on one PostgreSQL, taking turns.
// We answer after the commit. It answers before, so its stretches are timed until its last write is in. It has no rate
// limits and logs no requests, so ours are off. Linux only.
//
//   npm run bench:peer -- [--rounds 5]
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createDatabase, startCluster } from '../../../harness/postgres.ts';
import { applyAction, hashMatch, type Match } from '../../../shared-sim/index.ts';
import { blindShot, requirePostgres, seededRandom } from '../../traffic.ts';
import { wholeOption } from '../limits.ts';
import { quantile } from '../physics/statistics.ts';
import { type Contender, type Game, type Move, startOurs, startPeer } from './contenders.ts';

const MATCHES = 16;
const STRETCHES = [
  { from: 0, to: 20, timed: true },
  { from: 20, to: 140, timed: false },
  { from: 140, to: 160, timed: true },
];
const MOVES = 160;
const UNHURRIED = { moves: 50, pauseMs: 40 };

type Name = 'ours' | 'peer';
type Script = (Move & { hash: string })[];
type Round = Record<Name, Game[]> & { scripts: Script[] };

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '5' } } });
const rounds = wholeOption('rounds', values.rounds, 1, 100);
const random = seededRandom(1);

/** Firm shots that neither end the match nor leave a coin to place. */
function writeScript(state: Match): Script {
  const script: Script = [];
  while (script.length < MOVES) {
    const { seq, turn: seat } = state;
    const shot = blindShot(state, random);
    const result = applyAction(state, { type: 'shot', seat, ...shot });
    if (!result.ok || result.match.result || result.match.expects !== 'shot') continue;
    state = result.match;
    script.push({ seq, seat, shot, hash: hashMatch(state) });
  }
  return script;
}

const cluster = await startCluster(requirePostgres(), { fsync: true });
const servers: Record<Name, Contender> = {
  ours: await startOurs(await createDatabase(cluster.url)),
  peer: await startPeer(await createDatabase(cluster.url)),
};
const NAMES: Name[] = ['ours', 'peer'];
const figures: Record<string, Record<Name, number[]>> = {};

function note(what: string, name: Name, value: number): void {
  figures[what] ??= { ours: [], peer: [] };
  figures[what][name].push(value);
}

function noteMemory(when: string): void {
  for (const name of NAMES) {
    const [, kilobytes] = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${servers[name].pid}/status`, 'utf8')) ?? [];
    note(`resident MB, ${when}`, name, Number(kilobytes) / 1024);
  }
}

async function openRound(count: number): Promise<Round> {
  const ours = await Promise.all(Array.from({ length: count }, () => servers.ours.open()));
  const peer = await Promise.all(ours.map(({ state }) => servers.peer.open(state)));
  return { ours, peer, scripts: ours.map(({ state }) => writeScript(state)) };
}

/** Each move is sent on the last one's answer. Returns how long each took. */
async function play(name: Name, round: Round, from: number, to: number): Promise<number[]> {
  const times: number[] = [];
  async function follow(game: Game, script: Script): Promise<void> {
    for (const move of script.slice(from, to)) {
      const sentAt = performance.now();
      game.state = await game.play(move);
      times.push(performance.now() - sentAt);
    }
    if (hashMatch(game.state) !== script[to - 1].hash) throw new Error(`A match on ${name} left its script.`);
  }
  await Promise.all(round[name].map((game, index) => follow(game, round.scripts[index])));
  await servers[name].written();
  return times;
}

noteMemory('at the start');
const warmUp = await openRound(MATCHES);
for (const name of NAMES) await play(name, warmUp, 0, 60);

for (let count = 0; count < rounds; count++) {
  const round = await openRound(MATCHES);
  for (const { from, to, timed } of STRETCHES) {
    for (const name of count % 2 ? NAMES.toReversed() : NAMES) {
      const startedAt = performance.now();
      const { length } = await play(name, round, from, to);
      if (timed) note(`moves a second, ${from + 1} to ${to}`, name, (1000 * length) / (performance.now() - startedAt));
    }
  }
}
noteMemory('at the end');

// With a pause, the peer's write is over before the next move, so answering early helps it most. The two take
// turns move by move, since a machine's speed drifts by more than they differ.
for (let count = 0; count < rounds; count++) {
  const lone = await openRound(1);
  for (let move = 0; move < UNHURRIED.moves; move++) {
    for (const name of NAMES) {
      await sleep(UNHURRIED.pauseMs);
      note('ms for an unhurried move', name, (await play(name, lone, move, move + 1))[0]);
    }
  }
}

const rows = Object.entries(figures).map(([what, samples]) => {
  const [ours, peer] = NAMES.map((name) => quantile(samples[name], 0.5));
  return [what, { ours: +ours.toPrecision(3), peer: +peer.toPrecision(3), 'ours ÷ peer': +(ours / peer).toFixed(2) }];
});
console.table(Object.fromEntries(rows));
await cluster.remove();
process.exit();
