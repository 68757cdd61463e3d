// npm run check:package: installs the last commit in a scratch folder, as its users would. It needs the registry.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile, VERSION } from '../../api/core/package.ts';
import { launchBrowser } from '../../harness/browser.ts';
import { freePort } from '../../harness/ports.ts';
import { headlessShell } from '../../harness/programs.ts';
import { scratchFolder } from '../../harness/storage.ts';
import { useHostApp } from './testing/use-host-app.ts';

const GIT_URL = `git+${pathToFileURL(packageFile('.'))}`;
const QUICKLY = ['--prefer-offline', '--no-audit', '--no-fund'];

/** Without what `npm run` has added, which would point the inner npm back at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package_|lifecycle_|command|config_(loglevel|(local_)?prefix))|INIT_CWD|DATABASE_URL)/.test(name),
  ),
);

function run(cwd: string, [command, ...args]: string[], expectedStatus = 0): string {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8', timeout: 600_000 });
  assert.equal(status, expectedStatus, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout + stderr;
}

const passed = (what: string): void => console.log(`ok ${what} (${Math.round(process.uptime())} s)`);

/** Runs a program that prints its address, for as long as `use` takes. */
async function whileServing(
  [command, ...args]: string[],
  settings: Record<string, string>,
  use: (url: string) => Promise<void>,
): Promise<void> {
  const server = spawn(command, args, {
    cwd: scratchFolder(),
    env: { ...env, ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const [welcome] = await Promise.race([once(server.stdout, 'data'), exited]);
    const url = /http:\S+/.exec(String(welcome))?.[0];
    assert(url, `${command} ${args.join(' ')} did not start`);
    await use(url);
  } finally {
    server.kill();
    await exited;
  }
}

// npm installs from git by packing a clone and installing the result, so this one build stands for both ways.
const app = scratchFolder();
run(app, ['npm', 'pack', GIT_URL, ...QUICKLY]);
const [tarball] = readdirSync(app);
assert.doesNotMatch(run(app, ['tar', '-tzf', tarball]), /\.test\.|\/testing\//);
passed('npm pack builds it from a git URL');

run(app, ['npm', 'init', '--yes']);
run(app, ['npm', 'pkg', 'set', 'type=module']);
run(app, ['npm', 'install', `./${tarball}`, ...QUICKLY]);
const carrom = join(app, 'node_modules/.bin/carrom');
assert.equal(run(app, [carrom, '--version']).trim(), VERSION);
assert.match(run(app, [carrom, '--help']), /serve.*replay.*audit.*backup.*restore/s);
const installed = join(app, 'node_modules/carrom-anytime');
assert.deepEqual(readdirSync(join(installed, 'docs')), readdirSync(packageFile('docs')));
passed('it installs with its manual, and answers --version and --help');

copyFileSync(new URL('testing/consumer.ts', import.meta.url), join(app, 'consumer.ts'));
run(app, [packageFile('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--skipLibCheck', 'consumer.ts']);
passed('both exports import with their types');

const hostPort = String(await freePort());
const secrets = {
  SERVICE_KEY: randomBytes(32).toString('hex'),
  WEBHOOK_SECRET: `whsec_${randomBytes(32).toString('base64')}`,
};
const settings = {
  ...secrets,
  ...{ HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: 'error', DATA_DIR: scratchFolder(), HOST_MANAGES_USERS: 'on' },
  CORS_ORIGINS: `http://127.0.0.1:${hostPort}`,
  WEBHOOK_URL: `http://127.0.0.1:${hostPort}/webhook`,
};

await whileServing([carrom, 'serve'], settings, async (url) => {
  assert.match(await (await fetch(url)).text(), /<script/);

  copyFileSync(join(installed, 'examples/host-app.ts'), join(app, 'host-app.ts'));
  const example = [process.execPath, '--import', import.meta.resolve('tsx'), join(app, 'host-app.ts')];
  await whileServing(example, { ...secrets, CARROM_URL: url, PORT: hostPort }, async (hostUrl) => {
    const browser = await launchBrowser([], headlessShell());
    await useHostApp(browser, hostUrl).finally(() => browser.close());
  });
  passed('the example host app does its whole job in a browser');

  const { playMatch } = await import(pathToFileURL(join(app, 'consumer.js')).href);
  passed(`carrom serve has the app, and plays a match of ${await playMatch(url)} shots`);
});

const global = ['npm', 'install', '--global', '--prefix', scratchFolder(), GIT_URL, ...QUICKLY];
assert.match(run(app, global, 1), /Pack it first/);
passed('a global install from git says what to do');

const clone = scratchFolder();
run(clone, ['git', 'clone', '--quiet', packageFile('.'), '.']);
run(clone, ['npm', 'ci', '--omit=dev', ...QUICKLY]);
passed('npm ci --omit=dev succeeds');
