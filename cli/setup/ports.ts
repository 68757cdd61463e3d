import { SetupError } from '../../api/core/setup-error.ts';
import { run, unitProperty } from '../machine/system.ts';

export type Listener = { protocol: string; port: number; program: string; pid: string };

export function listeners(): Listener[] {
  const lines = run(['ss', '--no-header', '--listening', '--numeric', '--tcp', '--udp', '--processes']).split('\n');
  return lines.filter(Boolean).map((line) => {
    const [protocol, , , , address] = line.split(/\s+/);
    const [, program = 'another program', pid = 'unknown'] = /\("(.*?)",pid=(\d+)/.exec(line) ?? [];
    return { protocol: protocol.toUpperCase(), port: Number(address.split(':').at(-1)), program, pid };
  });
}

/** Each port, such as "TCP 80", must be free or be that service's already. */
export function requirePorts(unit: string, ports: string[]): void {
  const ours = unitProperty(unit, 'MainPID');
  const rival = listeners().find(({ protocol, port, pid }) => ports.includes(`${protocol} ${port}`) && pid !== ours);
  if (!rival) return;
  throw new SetupError(
    `${rival.protocol} port ${rival.port} is taken by ${rival.program} (process ${rival.pid}), and ${unit} needs it. Stop that or move it, and run this again.`,
  );
}

export function firstFreePort(from: number): number {
  const taken = listeners().map(({ port }) => port);
  let port = from;
  while (taken.includes(port)) port++;
  return port;
}
