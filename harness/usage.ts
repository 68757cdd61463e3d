// What a process takes of the machine. It needs Linux.
import { readFileSync } from 'node:fs';
import { carrom } from './process.ts';
import type { Env } from './storage.ts';

export type Usage = { seconds: number; cpuSeconds: number; peakMB: number };

const megabytesIn = (status: string, field: string): number =>
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;

/** `stat` counts in hundredths of a second. */
const cpuSecondsIn = (stat: string): number => (Number(stat.split(' ')[13]) + Number(stat.split(' ')[14])) / 100;

export function usageOf(pid: number): { residentMB: number; peakMB: number; cpuSeconds: number } {
  const [stat, status] = ['stat', 'status'].map((file) => readFileSync(`/proc/${pid}/${file}`, 'utf8'));
  return {
    residentMB: megabytesIn(status, 'VmRSS'),
    peakMB: megabytesIn(status, 'VmHWM'),
    cpuSeconds: cpuSecondsIn(stat),
  };
}

/** The files are gone once a process has ended, so it prints them itself. */
const REPORT = `const fs = process.getBuiltinModule('fs');
process.on('exit', () => fs.writeSync(2, ['stat', 'status'].map((file) => '\\0' + fs.readFileSync('/proc/self/' + file)).join('')))`;

/** Runs a `carrom` command, which must succeed. */
export async function usageOfCommand(args: string[], env: Env): Promise<Usage> {
  const startedAt = performance.now();
  const NODE_OPTIONS = `--import="data:text/javascript,${encodeURIComponent(REPORT)}"`;
  const { code, stdout, stderr } = await carrom(args, { ...env, NODE_OPTIONS });
  const [said, stat, status] = stderr.split('\0');
  if (code !== 0) throw new Error(`carrom ${args.join(' ')} failed: ${stdout}${said}`);
  const seconds = (performance.now() - startedAt) / 1000;
  return { seconds, cpuSeconds: cpuSecondsIn(stat), peakMB: megabytesIn(status, 'VmHWM') };
}
