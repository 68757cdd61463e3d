// The machine's own programs.
import { spawnSync } from 'node:child_process';
import { SetupError } from '../../api/core/setup-error.ts';

/** So that nothing in the operator's shell, such as PGHOST or PORT, is taken for the site's. */
export const PLAIN_ENV = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin', LC_ALL: 'C.UTF-8' };

/** Returns what it printed. A secret goes in `input`, since anyone can read a command's arguments. */
export function run([program, ...args]: string[], input = ''): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    input,
    cwd: '/',
    env: PLAIN_ENV,
    encoding: 'utf8',
  });
  if (status === 0) return stdout.trim();
  throw new SetupError(`"${program} ${args.join(' ')}" failed: ${stderr?.trim() || error?.message}`);
}

export const unitProperty = (unit: string, name: string): string =>
  run(['systemctl', 'show', '--value', `--property=${name}`, unit]);

/** Starts it now and at each boot. Returns once it is ready. */
export function start(unit: string, how: 'start' | 'restart' | 'reload-or-restart'): void {
  run(['systemctl', 'enable', unit]);
  try {
    run(['systemctl', how, unit]);
  } catch {
    const log = run(['journalctl', `--unit=${unit}`, '--lines=15', '--output=cat']);
    throw new SetupError(`${log}\n\nThe service ${unit} did not start. Its last words are above.`);
  }
}

export function requireRoot(): void {
  if (process.getuid?.() !== 0) throw new SetupError('Only root can do this. Run it with sudo.');
}
