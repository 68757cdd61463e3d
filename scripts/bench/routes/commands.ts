// A trial for every command that `carrom --help` lists, run as an operator would beside the running server.
import { join } from 'node:path';
import { carrom } from '../../../harness/process.ts';
import { type Env, scratchFolder } from '../../../harness/storage.ts';
import { MAKERS, made } from '../../../harness/things.ts';
import { type OnCup, onCup } from './cases/cups.ts';
import { asked } from './cases/matches.ts';
import { leaver } from './cases/players.ts';
import { listOf, words } from './inputs.ts';
import type { Prepare, Trial } from './trial.ts';
import type { World } from './world.ts';

/** Its arguments, with its standard input or other settings where it needs them. */
type Line = unknown[] | { args: unknown[]; input?: string; env?: Env };

async function run(world: World, command: string, line: Line): Promise<string> {
  const { args, input, env } = Array.isArray(line) ? { args: line, input: '', env: {} } : line;
  const { code, stdout, stderr } = await carrom(
    [...command.split(' '), ...args.map(String)],
    { ...world.env, ...env },
    input,
  );
  if (code !== 0) throw new Error(`It exited with ${code}: ${(stderr || stdout).slice(0, 300)}`);
  return stdout;
}

const none = (): Line => [];
const ofAsha = ({ asha }: World): Line => [asha.id];
const someone = ({ crowd }: World, run: number): string[] => [crowd[crowd.length / 2 + run].id];
const undoing =
  (command: string): Prepare<Line> =>
  (world, index) =>
    run(world, command, someone(world, index)).then(() => someone(world, index));
const backupFile = (): string[] => [join(scratchFolder(), 'backup.gz')];
const STARTED = { started: true };
const ofCup: OnCup<Line> = ({ view }) => [view.id];
const withList: OnCup<Line> = ({ view }, _, { random, counts }) => ({
  args: [view.id, '-'],
  input: listOf(random, counts.entrants),
});

/** Null for one that cannot be timed here. */
const casesFor = (newStorage: () => Promise<Env>): Record<string, Prepare<Line> | null> => ({
  // `bench:process` times the first, and the second would change this machine.
  serve: null,
  setup: null,
  replay: async ({ asha, id }) => ({ args: ['-'], input: (await asha.get(`/api/matches/${id}/record`)).text }),
  audit: none,
  backup: backupFile,
  async restore(world) {
    const args = backupFile();
    await run(world, 'backup', args);
    return { args, env: await newStorage() };
  },
  doctor: none,

  'admin stats': none,
  'admin find': ({ random }) => [words(random, 1)],
  'admin player': ofAsha,
  'admin matches': ofAsha,
  'admin match': ({ id }) => [id],
  'admin recover': ofAsha,
  'admin rename': ({ asha, random }) => [asha.id, words(random, 2)],
  'admin unlist': someone,
  'admin relist': undoing('admin unlist'),
  'admin suspend': (world) => [leaver(world).id, '--void-matches', '--yes'],
  'admin unsuspend': undoing('admin suspend'),
  'admin delete': (world) => [leaver(world).id, '--yes'],
  'admin void': ({ ended }) => [ended.pop(), '--yes'],
  'admin messages': ofAsha,
  'admin delete-message': async (world) => [...(await MAKERS.messages(world)), '--yes'],
  'admin delete-question': async (world) => [await asked(world), '--yes'],
  'admin reports': none,
  'admin close': async ({ asha, ben, id, random }) => [
    (await made(asha.post('/api/reports', { playerId: ben.id, matchId: id, reason: words(random, 5) }))).id,
  ],
  'admin webhook': none,
  'admin resume-webhook': none,
  'admin discard-webhook': () => ['--yes'],
  'admin log': none,

  'admin competitions': none,
  'admin competition': onCup(STARTED, ofCup),
  'admin organise': () => ['Cup'],
  'admin check-list': onCup({ empty: true }, withList),
  'admin enter': onCup({ empty: true, fresh: true }, withList),
  'admin links': onCup({}, ofCup),
  'admin reissue': onCup({}, ({ view, named }, index) => [view.id, named[index].id]),
  'admin pair': onCup({ doubles: true, fresh: true }, ofCup),
  'admin start': onCup({ fresh: true }, ofCup),
  'admin withdraw': onCup(STARTED, ({ view, members }, index) => [view.id, members[index].id]),
  'admin reinstate': onCup(STARTED, async ({ view, path, members }, index, { host }) => {
    await made(host.delete(`${path}/entrants/${members[index].externalId}`));
    return [view.id, members[index].id];
  }),
  'admin substitute': onCup(STARTED, ({ view, members }, index) => [view.id, members[index].id, 'Substitute']),
  'admin late': onCup(STARTED, ofCup),
  'admin retitle': onCup(STARTED, ({ view }, _, { random }) => [view.id, words(random, 3)]),
  'admin cancel': onCup({ ...STARTED, fresh: true }, ({ view }) => [view.id, '--yes']),
});

async function listCommands(...under: string[]): Promise<string[]> {
  const { stdout } = await carrom([...under, '--help']);
  const names = stdout.split('Commands:')[1].match(/(?<=^ {2})[a-z-]+/gm) ?? [];
  return names.filter((name) => name !== 'help' && name !== 'admin').map((name) => [...under, name].join(' '));
}

export async function commandTrials(newStorage: () => Promise<Env>): Promise<Trial[]> {
  const cases = casesFor(newStorage);
  return [...(await listCommands()), ...(await listCommands('admin'))].flatMap((command): Trial[] => {
    const prepare = cases[command];
    if (prepare === null) return [];
    if (!prepare) throw new Error(`"carrom ${command}" has no case in scripts/bench/routes/commands.ts.`);
    return [
      {
        name: `carrom ${command}`,
        // Each is a new process, with nothing to warm up.
        runs: 1,
        async prepare(world, index) {
          const line = await prepare(world, index);
          return () => run(world, command, line);
        },
      },
    ];
  });
}
