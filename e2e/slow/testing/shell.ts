import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

export type Ran = { code: number; said: string };

/** Runs a program to its end. `said` is what it printed, and then what it complained of. */
export async function attempt([program, ...args]: string[], input = ''): Promise<Ran> {
  const child = spawn(program, args);
  child.stdin.on('error', () => {}).end(input);
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, said: (output + errors).trim() };
}

/** The same, for a program that must succeed. */
export async function run(command: string[], input?: string): Promise<string> {
  const { code, said } = await attempt(command, input);
  if (code !== 0) throw new Error(`${command.join(' ')} exited with ${code}:\n${said}`);
  return said;
}
