import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../traffic.ts';
import type { Node, World } from './world.ts';

/** Each does its harm, lets it last for a while, and mends it. */
type Fault = (world: World, node: Node, last: () => Promise<void>) => Promise<void>;

const LONGEST_MS = 600;

const restartAfter =
  (signal: NodeJS.Signals): Fault =>
  async (_world, node) => {
    await node.process.kill(signal);
    await node.restart();
  };

const FAULTS: Record<string, Fault> = {
  'node killed': restartAfter('SIGKILL'),
  'node stopped': restartAfter('SIGTERM'),
  async 'node frozen'(_world, node, last) {
    process.kill(node.process.pid, 'SIGSTOP');
    await last();
    process.kill(node.process.pid, 'SIGCONT');
  },
  async 'database crashed'({ cluster }) {
    await cluster.crash();
    await cluster.start();
  },
  // The stall first, so that the cut falls on statements and commits that are under way.
  async 'database link cut'(_world, { link }, last) {
    link.stall();
    await last();
    link.cut();
    link.resume();
  },
  async 'push service failing'({ pushService }, _node, last) {
    const { react } = pushService;
    pushService.react = () => ({ status: 503 });
    await last();
    pushService.react = react;
  },
  // It hangs on each mail, and then turns it away.
  async 'mail server failing'({ smtp }, _node, last) {
    const { react } = smtp;
    smtp.react = () => last().then(() => '451 4.7.1 Come back later');
    await last();
    smtp.react = react;
  },
};

/** After the first round, those that need no restart come up more often. */
const EXTRA_CARDS = [
  'node frozen',
  'database link cut',
  'database link cut',
  'push service failing',
  'mail server failing',
];

export type PlannedFault = { name: string; run(world: World): Promise<void> };

/** Dealt like cards, so that even a short run meets every kind. */
export function planFaults(count: number, random: Random): PlannedFault[] {
  let deck: string[] = [];
  return Array.from({ length: count }, (_, index) => {
    if (deck.length === 0) deck = [...Object.keys(FAULTS), ...(index > 0 ? EXTRA_CARDS : [])];
    const [name] = deck.splice(random(deck.length), 1);
    const [pick, milliseconds] = [random(1000), 50 + random(LONGEST_MS)];
    return {
      name,
      run: (world) => FAULTS[name](world, world.nodes[pick % world.nodes.length], () => sleep(milliseconds)),
    };
  });
}
