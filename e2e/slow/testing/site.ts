// What the tests of a whole site share: the package, a machine to put it on, and a visitor from outside.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { packageFile } from '../../../api/core/package.ts';
import { need } from '../../../harness/programs.ts';
import { scratchFolder } from '../../../harness/storage.ts';
import { Machine } from './machine.ts';
import { type Host, Network } from './network.ts';
import { run } from './shell.ts';

export const DOMAIN = 'club.test';
export const ADDRESS = '203.0.113.10';
export const MINUTES = { timeout: 900_000 };

export const canBoot = Boolean(process.getuid?.() === 0 && need('mmdebstrap') && need('nspawn') && need('nft'));

export type Site = { network: Network; machine: Machine; host: Host; visitor: Host; deb: string };

/** A booted Debian with the package's file in /root. `plug` gives it its place, at or behind `ADDRESS`. */
export function useMachine(plug: (network: Network) => Promise<Host>): Site {
  const site = {} as Site;
  beforeAll(async () => {
    const folder = scratchFolder();
    await run(['npm', 'run', 'package:deb', '--', folder]);
    site.deb = join(folder, readdirSync(folder)[0]);
    site.network = await Network.make();
    site.host = await plug(site.network);
    site.visitor = await site.network.publicHost('visitor', '203.0.113.20');
    site.machine = await Machine.make();
    site.machine.write('/etc/hosts', `127.0.0.1 localhost\n${ADDRESS} ${DOMAIN}\n`);
    site.machine.write(`/root/${basename(site.deb)}`, readFileSync(site.deb));
    await site.machine.boot(site.host);
  }, MINUTES.timeout);
  afterAll(async () => {
    await site.machine?.powerOff();
    await site.network?.remove();
  });
  return site;
}

type Call = { token?: string; body?: object; authority?: string };

/** Calls the API from outside, trusting only one authority of the machine's. */
export async function visit(
  { visitor, machine }: Site,
  path: string,
  { token, body, authority = '/etc/carrom/authority.crt' }: Call = {},
): Promise<ReturnType<typeof JSON.parse>> {
  const curl = [
    ...['curl', '--silent', '--show-error', '--noproxy', '*', '--resolve', `${DOMAIN}:443:${ADDRESS}`],
    ...['--cacert', join(machine.root, authority), `https://${DOMAIN}${path}`],
    ...(token ? ['--oauth2-bearer', token] : []),
    ...(body ? ['--json', JSON.stringify(body)] : []),
  ];
  return JSON.parse(await run(visitor.inside(curl)));
}

/** Puts in /root a later release, with one more migration. A broken one migrates, and then fails. */
export async function addRelease({ machine, deb }: Site, version: string, { broken = false } = {}): Promise<void> {
  const folder = join(scratchFolder(), 'package');
  await run(['dpkg-deb', '--raw-extract', deb, folder]);
  const edit = (path: string, change: (text: string) => string): void =>
    writeFileSync(join(folder, path), change(readFileSync(join(folder, path), 'utf8')));
  const [, ours, ending] = basename(deb).split('_');
  for (const path of ['DEBIAN/control', 'DEBIAN/postinst']) edit(path, (text) => text.replaceAll(ours, version));

  const app = 'usr/lib/carrom-anytime';
  const migration = join(folder, app, 'prisma/migrations/9999_later');
  await run(['mkdir', migration]);
  writeFileSync(join(migration, 'migration.sql'), 'ALTER TABLE players ADD COLUMN later TEXT;');
  if (broken) {
    const bundle = `${app}/dist/cli/bundle`;
    for (const name of readdirSync(join(folder, bundle)).filter((each) => each.endsWith('.js'))) {
      edit(`${bundle}/${name}`, (text) => text.replace('await timekeeper.join()', 'throw Error("A bug")'));
    }
  }
  await run(['dpkg-deb', '-Znone', '--build', folder, join(machine.root, `root/carrom-anytime_${version}_${ending}`)]);
}

export const releaseFixture = (name: string): Buffer =>
  readFileSync(packageFile(`e2e/server/fixtures/release-${name}`));
