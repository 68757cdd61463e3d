// A fresh Debian that really boots, with systemd, in a network namespace that the test made.
// Two at once would share their control groups, so the slow tests' files run in turn.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '../../../api/core/package.ts';
import { scratchFolder } from '../../../harness/storage.ts';
import { freshDebian } from './debian.ts';
import type { Host } from './network.ts';
import { attempt, type Ran, run } from './shell.ts';

const CONTROL = readFileSync(packageFile('deploy/debian/DEBIAN/control'), 'utf8');
/** The machine cannot reach Debian, so it has these already. */
const DEPENDS = /^Depends: (.*)/m
  .exec(CONTROL)?.[1]
  .replace(/ \(.*?\)/g, '')
  .split(', ') as string[];
const FOR_THE_TEST = ['systemd-sysv', 'dbus', 'curl', 'openssl', 'pebble'];

export class Machine {
  readonly root = join(scratchFolder(), 'machine');
  #nspawn: ChildProcess | undefined;
  #init = '';

  static async make(): Promise<Machine> {
    const machine = new Machine();
    await run(['cp', '--archive', await freshDebian([...DEPENDS, ...FOR_THE_TEST]), machine.root]);
    machine.write('/etc/resolv.conf', '');
    return machine;
  }

  read = (path: string): string => readFileSync(join(this.root, path), 'utf8');
  write = (path: string, content: string | Buffer): void => writeFileSync(join(this.root, path), content);

  async boot(host: Host): Promise<void> {
    const options = ['--register=no', '--keep-unit', '--resolv-conf=off', '--link-journal=no', '--console=passive'];
    const args = ['--boot', `--directory=${this.root}`, `--network-namespace-path=${host.path}`, ...options];
    const nspawn = spawn('systemd-nspawn', args, { stdio: ['ignore', 'ignore', 'pipe'] });
    this.#nspawn = nspawn;
    const complaints = text(nspawn.stderr);
    while (!(await this.#hasBooted())) {
      if (nspawn.exitCode !== null) throw new Error(`The machine did not boot: ${await complaints}`);
      await sleep(500);
    }
  }

  async #hasBooted(): Promise<boolean> {
    this.#init = (await attempt(['pgrep', '--parent', String(this.#nspawn?.pid), '--exact', 'systemd'])).said;
    return this.#init !== '' && /^(running|degraded)$/.test((await this.type('systemctl is-system-running')).said);
  }

  async powerOff(): Promise<void> {
    if (this.#nspawn?.exitCode !== null) return;
    this.#nspawn.kill('SIGTERM');
    await once(this.#nspawn, 'exit');
  }

  #asRoot(script: string): string[] {
    const env = ['env', '-i', 'HOME=/root', 'PATH=/usr/sbin:/usr/bin', 'DEBIAN_FRONTEND=noninteractive'];
    return ['nsenter', `--target=${this.#init}`, '--all', '--root', '--wd', ...env, 'sh', '-ec', `cd /root\n${script}`];
  }

  /** Types commands as root, in /root. */
  type = (script: string): Promise<Ran> => attempt(this.#asRoot(script));
  must = (script: string): Promise<string> => run(this.#asRoot(script));

  /** The megabytes of each program, counting once what its processes share. */
  async memory(): Promise<Record<string, number>> {
    const each = await this.must(
      `for p in /proc/[0-9]*; do echo $(cat $p/comm) $(grep ^Pss: $p/smaps_rollup); done 2>/dev/null`,
    );
    const totals: Record<string, number> = {};
    for (const [, name, kilobytes] of each.matchAll(/^(.+) Pss: (\d+)/gm)) {
      totals[name] = (totals[name] ?? 0) + Number(kilobytes) / 1024;
    }
    return totals;
  }
}
