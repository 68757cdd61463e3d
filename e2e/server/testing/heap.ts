import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerProcess } from '../../../harness/process.ts';

/** How many objects of each class are alive, and the bytes that they take. Compiled code and caches of a fixed size are left out. */
export type Census = { counts: Map<string, number>; bytes: number };

const DATA = ['object', 'closure', 'string', 'concatenated string', 'sliced string', 'native'];

/** V8 makes a function's templates only once it has run often, and Node times its first 250 fetches. Both look like leaks. */
const NO_SLOW_GROWTH = `data:text/javascript,${encodeURIComponent(`
  import { setFlagsFromString } from 'node:v8';
  setFlagsFromString('--no-lazy-feedback-allocation');
  performance.setResourceTimingBufferSize(0);`)}`;

/** The flags that let `takeCensus` look into a server. */
export const censusFlags = (folder: string): string =>
  `--import=${NO_SLOW_GROWTH} --heapsnapshot-signal=SIGUSR2 --diagnostic-dir=${folder}`;

type Snapshot = {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]]; edge_types: [string[]] } };
  nodes: number[];
  /** Three numbers each, in the order of their nodes: type, name, and where the target is in `nodes`. */
  edges: number[];
  strings: string[];
};

/** Where in `nodes` everything is that something other than an LRU cache keeps alive. */
function heldOutsideCaches({ snapshot: { meta }, nodes, edges, strings }: Snapshot): Set<number> {
  const edgeCount = meta.node_fields.indexOf('edge_count');
  const [weak, property] = ['weak', 'property'].map((type) => meta.edge_types[0].indexOf(type));
  const targets = new Map<number, number[]>();
  for (let at = 0, edge = 0; at < nodes.length; at += meta.node_fields.length) {
    const held: number[] = [];
    let isCache = false;
    for (let count = 0; count < nodes[at + edgeCount]; count++, edge += 3) {
      // The library's class name is minified, so it is known by one of its settings.
      isCache ||= edges[edge] === property && strings[edges[edge + 1]] === 'noDisposeOnSet';
      if (edges[edge] !== weak) held.push(edges[edge + 2]);
    }
    if (!isCache) targets.set(at, held);
  }
  const reached = new Set([0]);
  for (const at of reached) for (const target of targets.get(at) ?? []) reached.add(target);
  return reached;
}

export async function takeCensus({ pid, url }: ServerProcess, folder: string): Promise<Census> {
  process.kill(pid, 'SIGUSR2');
  while (readdirSync(folder).length === 0) await sleep(50);
  // It answers nothing until the snapshot is written.
  await fetch(`${url}/healthz`);
  const file = join(folder, readdirSync(folder)[0]);
  const heap: Snapshot = JSON.parse(readFileSync(file, 'utf8'));
  rmSync(file);

  const { snapshot, nodes, strings } = heap;
  const fields = snapshot.meta.node_fields;
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
  const census: Census = { counts: new Map(), bytes: 0 };
  for (const at of heldOutsideCaches(heap)) {
    const kind = snapshot.meta.node_types[0][nodes[at + type]];
    if (!DATA.includes(kind)) continue;
    const key = kind.endsWith('string') ? 'string' : `${kind} ${strings[nodes[at + name]]}`;
    census.counts.set(key, (census.counts.get(key) ?? 0) + 1);
    census.bytes += nodes[at + size];
  }
  return census;
}
