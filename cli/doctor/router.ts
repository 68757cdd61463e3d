// Some routers pass on the world's calls to the site, but not the machine's own.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect } from 'node:net';
import { mayBeRouter } from '../machine/addresses.ts';
import { type Finding, findingsAbout, WAIT_MS } from './finding.ts';

const { note } = findingsAbout('Router');

/** `fromInside` is the site's name, if a check must call this machine in its place. */
export type Detour = { fromInside?: string };

export const hostFor = (name: string, { fromInside }: Detour): string => (name === fromInside ? '127.0.0.1' : name);

export async function detourTo(domain: string): Promise<Detour> {
  const address = (await lookup(domain, 4).catch(() => undefined))?.address;
  if (!address || !mayBeRouter(address)) return {};
  const call = connect(443, address);
  return once(call, 'connect', { signal: AbortSignal.timeout(WAIT_MS) })
    .then(
      () => ({}),
      () => ({ fromInside: domain }),
    )
    .finally(() => call.destroy());
}

export function noteDetour(_settings: unknown, { fromInside }: Detour): Finding[] {
  if (!fromInside) return [];
  return [
    note(
      `This machine cannot call ${fromInside}, so the site was checked from inside. Open it on a phone: if that fails, check its DNS record and the router's ports.`,
    ),
  ];
}
