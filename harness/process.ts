import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { packageFile } from '../api/core/package.ts';
import { type Env, scratchFolder } from './storage.ts';

export type Exit = { code: number | null; stdout: string; stderr: string };

export type ServerProcess = {
  url: string;
  pid: number;
  output(): string;
  /** Sends a signal, SIGKILL by default, and waits for the process to end. */
  kill(signal?: NodeJS.Signals): Promise<Exit>;
};

function spawnCarrom(
  args: string[],
  env: Env,
  cwd = scratchFolder(),
): { child: ChildProcessWithoutNullStreams; seen: Exit; exited: Promise<Exit> } {
  // In a folder and an environment of its own, so that no developer's .env or DATABASE_URL reaches it.
  const child = spawn(process.execPath, [packageFile('dist/cli/main.js'), ...args], {
    env,
    cwd,
  });
  const seen: Exit = { code: null, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      seen[stream] += text;
    });
  }
  const kill = (): boolean => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'close').then(([code]) => {
    process.off('exit', kill);
    return { ...seen, code };
  });
  return { child, seen, exited };
}

/** Runs the built `carrom` command to its end. */
export function carrom(args: string[], env: Env = {}, input: string | Buffer = '', cwd?: string): Promise<Exit> {
  const { child, exited } = spawnCarrom(args, env, cwd);
  child.stdin.on('error', () => {}).end(input);
  return exited;
}

/** The built `carrom serve` as a process of its own, to be killed or to be one node of several. */
export async function spawnServer(env: Env): Promise<ServerProcess> {
  const defaults = { HOST: '127.0.0.1', PORT: '0', RATE_LIMITS: 'off', LOG_LEVEL: 'warn' };
  const { child, seen, exited } = spawnCarrom(['serve'], { ...defaults, ...env });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(seen.stdout);
      if (address) resolve(address[0]);
    });
    void exited.then(({ stderr }) => reject(new Error(`carrom serve exited: ${stderr}`)));
  });
  return {
    url,
    pid: child.pid as number,
    output: () => seen.stdout + seen.stderr,
    kill(signal = 'SIGKILL'): Promise<Exit> {
      child.kill(signal);
      return exited;
    },
  };
}
