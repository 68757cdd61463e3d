import { parseSettings } from '../api/core/settings.ts';
import { keepTime, tidyPresence } from '../api/server/background.ts';
import { createLog } from '../api/server/log.ts';
import { type RunningServer, startServer as startNode } from '../api/server/start.ts';
import { type Env, emptyStorage } from './storage.ts';

export type TestServer = RunningServer & {
  url: string;
  /** Its settings. Give them to another server to share the database. */
  env: Env;
  /** Every line that it has logged. */
  logs: string[];
  /** Moves the game's clock on, and does all that falls due: deadlines, reminders and deliveries. */
  advance(milliseconds: number): Promise<void>;
  moveClock(milliseconds: number): void;
};

/** As `advance`, on each at the same instant. */
export async function advanceTogether(servers: TestServer[], milliseconds: number): Promise<void> {
  // Or a delivery could be read before the jump, and judged after it.
  if (milliseconds > 0) await Promise.all(servers.map(({ worker }) => worker.drain()));
  for (const server of servers) server.moveClock(milliseconds);
  await Promise.all(
    servers.map(async ({ context, worker }) => {
      await keepTime(context);
      await tidyPresence(context);
      await worker.drain();
    }),
  );
}

/** The whole server inside the test's process, on an empty database unless `settings` names one. It serves dist/web. */
export async function startServer(settings: Env = {}): Promise<TestServer> {
  const storage = settings.DATABASE_URL || settings.DATA_DIR ? {} : await emptyStorage();
  const env = { HOST: '127.0.0.1', PORT: '0', RATE_LIMITS: 'off', LOG_LEVEL: 'debug', ...storage, ...settings };
  const parsed = parseSettings(env);
  const logs: string[] = [];
  let ahead = 0;
  const server = await startNode(parsed, {
    clock: () => new Date(Date.now() + ahead),
    log: createLog(parsed, { write: (line) => void logs.push(line) }),
  });
  const testServer: TestServer = {
    ...server,
    url: `http://127.0.0.1:${server.port}`,
    env,
    logs,
    advance: (milliseconds) => advanceTogether([testServer], milliseconds),
    moveClock(milliseconds): void {
      ahead += milliseconds;
    },
  };
  return testServer;
}
