// `npm run bench:web`. docs/internals/figures.md explains the method. Exits 1 if a limit is missed.
import { cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { chromiumPath, launchBrowser } from '../../../harness/browser.ts';
import { refuse, report, wholeOption } from '../limits.ts';
import { quantile } from '../physics/statistics.ts';
import { measureRounds, type Pace, type Round, SLOWDOWN } from './frames.ts';
import { type Footprint, measureMemory } from './memory.ts';
import { serveApp, type Weight, weighScripts } from './site.ts';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '9' },
    shots: { type: 'string', default: '500' },
    ratio: { type: 'string', default: '2' },
    only: { type: 'string' },
  },
});

function check(name: string, value: number, limit: number, unit: string, detail: string): void {
  report(value <= limit, `${name}: ${Number(value.toFixed(1))}${unit} (limit ${limit}${unit}); ${detail}`);
}

const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} KB`;

function reportScripts(home: Weight, game: Weight): void {
  const detail = `${kilobytes(home.gzip)} by gzip, ${home.files} files`;
  check('script for the first screen', home.brotli / 1000, 50, ' KB', detail);
  check('script for a game opened directly', game.brotli / 1000, 100, ' KB', `${kilobytes(game.gzip)} by gzip`);
}

function droppedPercent(paces: Pace[]): number {
  const total = (key: keyof Pace): number => paces.reduce((sum, pace) => sum + pace[key], 0);
  return 100 * (1 - total('shown') / total('due'));
}

function reportFrames(rounds: Round[]): void {
  const breaking = droppedPercent(rounds.map((round) => round.breaking));
  const empty = droppedPercent(rounds.map((round) => round.empty));
  const both = `${breaking.toFixed(1)}% during breaks, ${empty.toFixed(1)}% in the empty loop`;
  check('frames dropped beyond the baseline', Math.max(0, breaking - empty), 1.5, '%', both);

  const [guided, unguided] = (['full', 'off'] as const).map((guide) => rounds.map(({ aiming }) => aiming[guide]));
  const lost = guided.map((pace, i) => pace.due - pace.shown - (unguided[i].due - unguided[i].shown));
  const shares = `${droppedPercent(guided).toFixed(1)}% dropped with it, ${droppedPercent(unguided).toFixed(1)}% without`;
  check('frames lost to the guide in a sweep, median', Math.max(0, quantile(lost, 0.5)), 0, '', shares);

  const frames = rounds.map(({ latency }) => latency.frames);
  const times = rounds.map(({ latency }) => latency.milliseconds);
  const second = quantile(
    rounds.map(({ latency }) => latency.toSecondFrame),
    0.5,
  ).toFixed(0);
  const spread = `${quantile(times, 0.5).toFixed(0)} ms, and ${second} ms to the next; at worst ${Math.max(...frames)} frames`;
  check('frames from letting go to movement, median', quantile(frames, 0.5), 1, '', spread);

  const idle = rounds.reduce((sum, round) => sum + round.idleFrames, 0);
  check('frames drawn at rest', idle, 0, '', `over ${rounds.length} rounds`);
}

function reportMemory(samples: Footprint[]): void {
  for (const { shots, heapBytes, nodes, listeners } of samples) {
    console.log(`       at shot ${shots}: heap ${kilobytes(heapBytes)}, ${nodes} nodes, ${listeners} listeners`);
  }
  const [first, most, undone] = [samples[0], ...samples.slice(-2)];
  const perShot = ({ heapBytes }: Footprint): number => (heapBytes - first.heapBytes) / (most.shots - first.shots);
  const detail = `${kilobytes(perShot(most))} a shot with the history kept for Undo`;
  check('heap left behind by a shot', perShot(undone) / 1000, 2, ' KB', detail);
  check(
    'nodes and listeners gained',
    most.nodes + most.listeners - first.nodes - first.listeners,
    50,
    '',
    `over ${most.shots - first.shots} shots`,
  );
}

const [roundCount, pixelRatio, shotCount] = [
  wholeOption('rounds', values.rounds, 1, 100),
  wholeOption('ratio', values.ratio, 1, 4),
  wholeOption('shots', values.shots, 200, 2000),
];
const wanted = (part: string): boolean => (values.only ?? part) === part;
if (!['scripts', 'frames', 'memory'].some(wanted))
  refuse(`--only takes scripts, frames or memory, not "${values.only}"`);
if (!chromiumPath) refuse('This benchmark needs Chromium.');
const site = await serveApp();
const browser = await launchBrowser();
try {
  console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`);
  console.log(`Chromium ${browser.version()}, no GPU, CPU slowed ${SLOWDOWN}×, 390 × 844 at ${pixelRatio}×\n`);
  if (wanted('scripts'))
    reportScripts(
      await weighScripts(browser, site, '/', 'h1'),
      await weighScripts(browser, site, '/practice', '.board'),
    );
  if (wanted('frames')) reportFrames(await measureRounds(browser, site, roundCount, pixelRatio));
  if (wanted('memory')) reportMemory(await measureMemory(browser, site, shotCount));
} finally {
  await browser.close();
  await site.close();
}
