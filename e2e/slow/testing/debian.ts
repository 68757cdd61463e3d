// Fresh Debian systems, made once from this machine's apt sources and then kept.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from './shell.ts';

const CACHE = join(homedir(), '.cache/carrom-anytime');
const SOURCES = ['/etc/apt/sources.list.d/debian.sources', '/etc/apt/sources.list'];

/** The folder of a Debian 12 that has these packages and has never been booted. It must not be changed. */
export async function freshDebian(packages: string[]): Promise<string> {
  const root = join(CACHE, `debian-${createHash('sha1').update(packages.join()).digest('hex').slice(0, 8)}`);
  if (existsSync(root)) return root;
  const partial = `${root}.partial`;
  mkdirSync(CACHE, { recursive: true });
  rmSync(partial, { recursive: true, force: true });
  const include = packages.map((name) => `--include=${name}`);
  await run(['mmdebstrap', '--variant=apt', ...include, 'bookworm', partial, SOURCES.find(existsSync) as string]);
  renameSync(partial, root);
  return root;
}
