import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerProcess } from '../../../harness/process.ts';

/** How many objects of each class are alive, and the bytes that they take. Compiled code is left out. */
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

export async function takeCensus({ pid, url }: ServerProcess, folder: string): Promise<Census> {
  process.kill(pid, 'SIGUSR2');
  while (readdirSync(folder).length === 0) await sleep(50);
  // It answers nothing until the snapshot is written.
  await fetch(`${url}/healthz`);
  const file = join(folder, readdirSync(folder)[0]);
  const { snapshot, nodes, strings } = JSON.parse(readFileSync(file, 'utf8'));
  rmSync(file);

  const fields: string[] = snapshot.meta.node_fields;
  const [type, name, size] = ['type', 'name', 'self_size'].map((field) => fields.indexOf(field));
  const census: Census = { counts: new Map(), bytes: 0 };
  for (let at = 0; at < nodes.length; at += fields.length) {
    const kind: string = snapshot.meta.node_types[0][nodes[at + type]];
    if (!DATA.includes(kind)) continue;
    const key = kind.endsWith('string') ? 'string' : `${kind} ${strings[nodes[at + name]]}`;
    census.counts.set(key, (census.counts.get(key) ?? 0) + 1);
    census.bytes += nodes[at + size];
  }
  return census;
}
