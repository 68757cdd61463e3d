// npm run dev: Vite serves the page from its source, and passes the API's addresses to a server that restarts on a save.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer as createListener } from 'node:net';
import { join, relative, resolve as resolvePath } from 'node:path';
import { buildIfNeeded, installIfNeeded, ROOT, requireSupportedNode } from './setup.mjs';

const HOST = '127.0.0.1';
const SERVER_FOLDERS = ['api', 'cli', 'common', 'prisma', 'shared-sim'];
const NOT_THE_SERVERS = /\.test\.ts$|[\\/](generated|testing)[\\/]/;
/** A save or a checkout comes as several changes. */
const SETTLE_MS = 100;

/** Replaces a service worker that a built copy left at this address, which would go on showing the old app. */
const RETIRING_WORKER = `skipWaiting();
onactivate = async () => {
  await registration.unregister();
  for (const page of await clients.matchAll()) page.navigate(page.url);
};`;

/** @returns {Promise<number>} */
async function freePort() {
  const probe = createListener().listen(0, HOST);
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

requireSupportedNode();
await installIfNeeded();
await buildIfNeeded();

const { catchMail } = await import('./dev-mail.mjs');
const mail = await catchMail(HOST, () => vite.resolvedUrls?.local[0]);

const serverPort = await freePort();
const serverEnv = {
  ...process.env,
  DATA_DIR: resolvePath(ROOT, process.env.DATA_DIR || 'data/dev'),
  HOST,
  PORT: String(serverPort),
  DATABASE_URL: '',
  BACKUP_DIR: '',
  PUBLIC_URL: '',
  ...mail.env,
};

/** @type {import('node:child_process').ChildProcess | undefined} */
let server;
let quitting = false;

/** @returns {Promise<void>} once it is listening, or has failed to */
function startServer() {
  const child = spawn(process.execPath, ['cli/main.js', 'serve'], {
    // Away from the clone's .env, which may be a real site's, with its database and its webhook.
    cwd: join(ROOT, 'dist'),
    env: serverEnv,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  server = child;
  return new Promise((resolve) => {
    // All that it prints there is its welcome, which names the port behind the proxy.
    child.stdout.once('data', () => resolve(console.log('The server is up.')));
    child.on('exit', () => {
      server = undefined;
      if (!child.killed && !quitting) console.error('The server stopped. A save starts it again.');
      resolve();
    });
  });
}

/** @returns {Promise<void>} once it has ended, and so has let go of the embedded database */
async function stopServer() {
  if (!server) return;
  // A second signal would cut its stop short.
  if (!server.killed) server.kill();
  await once(server, 'exit');
}

/** @returns {Promise<void>} */
async function restartServer() {
  if (quitting) return;
  const compiler = spawn(process.execPath, ['scripts/build.mjs', '--server-only'], { cwd: ROOT, stdio: 'inherit' });
  const [[status]] = await Promise.all([once(compiler, 'exit'), stopServer()]);
  if (quitting) return;
  if (status === 0) await startServer();
  else console.error('The server did not compile. A save tries again.');
}

/** Starts and stops take turns. */
let turn = startServer();
process.on('exit', () => void stopServer());

const { createServer } = await import('vite');
const vite = await createServer({
  configFile: join(ROOT, 'web/vite.config.ts'),
  clearScreen: false,
  server: {
    host: HOST,
    port: Number(process.env.PORT || 5173),
    fs: { allow: ['web', 'client', 'common', 'shared-sim', 'node_modules'].map((folder) => join(ROOT, folder)) },
    proxy: {
      // The Host header is kept, so cookies, the origin check and invite links all see the page's own address.
      '^/(api/(?!.*\\.tsx?(\\?|$))|(api|healthz|readyz|metrics)$)': {
        target: `http://${HOST}:${serverPort}`,
        ws: true,
        // A request waits out a restart.
        bypass: () => turn.then(() => undefined),
      },
      // Only the POST is the server's.
      '/unsubscribe/': {
        target: `http://${HOST}:${serverPort}`,
        bypass: ({ method, url }) => (method === 'POST' ? undefined : url),
      },
    },
  },
  plugins: [
    {
      name: 'retire-service-worker',
      configureServer({ middlewares }) {
        middlewares.use('/sw.js', (_, to) => to.setHeader('Content-Type', 'text/javascript').end(RETIRING_WORKER));
      },
    },
    { name: 'show-mail', configureServer: ({ middlewares }) => void middlewares.use('/mail', mail.show) },
  ],
});

/** @type {NodeJS.Timeout | undefined} */
let settling;
vite.watcher.add(SERVER_FOLDERS.map((folder) => join(ROOT, folder))).on('all', (_, path) => {
  const name = relative(ROOT, path);
  if (!SERVER_FOLDERS.includes(name.split(/[\\/]/)[0]) || !/\.(ts|prisma|sql)$/.test(name)) return;
  if (NOT_THE_SERVERS.test(name)) return;
  clearTimeout(settling);
  settling = setTimeout(() => {
    console.log(`${name} changed. Restarting the server...`);
    turn = turn.then(restartServer);
  }, SETTLE_MS);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, async () => {
    if (quitting) return;
    quitting = true;
    await Promise.all([stopServer(), turn]);
    process.exit(0);
  });
}

await vite.listen();
await turn;
const url = vite.resolvedUrls?.local[0];
console.log(
  `Carrom Anytime is at ${url}\nSee both sides of a match in one window: ${url}demo\nNo mail is sent. The latest is at ${url}mail`,
);
