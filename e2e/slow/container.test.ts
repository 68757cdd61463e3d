// The Dockerfile, under podman. No registry is asked: the base is a fresh Debian with this machine's Node and npm.
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../api/core/package.ts';
import { need } from '../../harness/programs.ts';
import { scratchFolder } from '../../harness/storage.ts';
import { freshDebian } from './testing/debian.ts';
import { Network } from './testing/network.ts';
import { run } from './testing/shell.ts';
import { MINUTES } from './testing/site.ts';

const BASE = 'docker.io/library/node:22-bookworm-slim';
const canRun = process.getuid?.() === 0 && need('podman') && need('mmdebstrap');

async function standInBase() {
  const root = join(scratchFolder(), 'base');
  await run(['cp', '--archive', await freshDebian([]), root]);
  const npm = join(dirname(realpathSync(await run(['which', 'npm']))), '..');
  await run(['cp', process.execPath, join(root, 'usr/local/bin/node')]);
  await run(['cp', '--archive', npm, join(root, 'usr/local/lib/npm')]);
  for (const name of ['npm', 'npx'])
    await run(['ln', '-s', `../lib/npm/bin/${name}-cli.js`, join(root, 'usr/local/bin', name)]);
  await run(['chroot', root, 'useradd', '--create-home', 'node']);
  await run(['tar', '-cf', `${root}.tar`, '-C', root, '.']);
  return `${root}.tar`;
}

test.skipIf(!canRun)('the image builds, plays a shot, and keeps it in its volume', MINUTES, async () => {
  const [network, store] = [await Network.make(), scratchFolder()];
  onTestFinished(() => network.remove());
  const host = await network.host('engine');
  const engine = ['podman', '--runtime=runc', '--storage-driver=vfs', `--root=${store}/root`, `--runroot=${store}/run`];
  const podman = (...args) => run(host.inside([...engine, ...args]));
  // "host" is the test's own namespace. The limits must be below this machine's.
  const shared = ['--network=host', '--ulimit=nofile=1024:1024', '--ulimit=nproc=1024:1024'];

  const path = 'ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin';
  await podman('import', '--change', path, '--change', 'ENV npm_config_offline=true', await standInBase(), BASE);
  const cache = `--volume=${await run(['npm', 'config', 'get', 'cache'])}/_cacache:/root/.npm/_cacache`;
  await podman(
    'build',
    ...shared,
    cache,
    '--pull=never',
    '--layers=false',
    '--format=docker',
    '--tag=carrom',
    packageFile('.'),
  );

  const curl = (...args) => run(host.inside(['curl', '-sS', '--fail-with-body', '--noproxy', '*', ...args]));
  async function call(route, token, body) {
    const more = [...(token ? ['--oauth2-bearer', token] : []), ...(body ? ['--json', JSON.stringify(body)] : [])];
    return JSON.parse(await curl(`http://127.0.0.1:3000${route}`, ...more));
  }
  async function start() {
    await podman('run', '--detach', '--name=site', ...shared, '--volume=data:/data', 'carrom');
    await expect
      .poll(() => call('/readyz').catch(String), { timeout: 180_000, interval: 1000 })
      .toEqual({ status: 'ok' });
  }
  onTestFinished(() => podman('rm', '--force', '--all'));

  await start();
  const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => call('/api/players', '', { name })));
  const { id, inviteToken } = await call('/api/matches', asha.token, {});
  await call(`/api/invites/${inviteToken}/accept`, ben.token, {});
  const shot = { seq: 0, placement: 0, angle: 0, power: 9000 };
  const { hash } = await call(`/api/matches/${id}/shots`, asha.token, shot);
  // The picture needs a native library, without which its address redirects.
  const { url } = await call(`/api/matches/${id}/turn-link`, asha.token, {});
  const [picture] = /http:[^"]+\/pictures\/[^"]+/.exec(await curl(url));
  expect(await curl('--head', picture)).toContain('image/jpeg');
  await podman('healthcheck', 'run', 'site');
  expect(await podman('exec', 'site', 'id', '-un')).toBe('node');
  expect(await podman('exec', 'site', 'carrom', 'backup')).toContain('/data/backups/');

  await podman('stop', '--time=30', 'site');
  expect(await podman('inspect', '--format={{.State.ExitCode}}', 'site')).toBe('0');
  await podman('rm', 'site');
  await start();
  expect(await call(`/api/matches/${id}`, ben.token)).toMatchObject({ hash, state: { seq: 1 } });
});
