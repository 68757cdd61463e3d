import { once } from 'node:events';
import { isIP } from 'node:net';
import { connect, type PeerCertificate } from 'node:tls';
import type { Settings } from '../../api/core/settings.ts';
import { type Finding, findingsAbout, WAIT_MS } from './finding.ts';
import { type Detour, hostFor } from './router.ts';

const { ok, fault } = findingsAbout('Certificate');
/** A certificate is renewed with a third of its life left. */
const OVERDUE_SHARE = 1 / 6;

/** The one that an https address shows, trusted or not. Nothing is sent to it. */
export async function certificateOf(url: string, detour: Detour): Promise<PeerCertificate | undefined> {
  const { hostname, port } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, '');
  const servername = isIP(host) ? undefined : host;
  const socket = connect({
    host: hostFor(host, detour),
    port: Number(port || 443),
    servername,
    rejectUnauthorized: false,
  });
  return once(socket, 'secureConnect', { signal: AbortSignal.timeout(WAIT_MS) })
    .then(
      () => socket.getPeerCertificate(),
      () => undefined,
    )
    .finally(() => socket.destroy());
}

export function judgeCertificate({ issuer, valid_from, valid_to }: PeerCertificate, now: number): Finding {
  const [from, to] = [Date.parse(valid_from), Date.parse(valid_to)];
  const date = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const said = `${issuer?.O ?? issuer?.CN ?? 'An unnamed authority'} signed it on ${date(from)}, and it ${to < now ? 'ran' : 'runs'} out on ${date(to)}.`;
  if (to - now > (to - from) * OVERDUE_SHARE) return ok(said);
  return fault(`${said} It should have been renewed: see that ports 80 and 443 are open, and read the proxy's log.`);
}

/** Whether it can be reached and is trusted is the public address's check. */
export async function checkCertificate({ PUBLIC_URL }: Settings, detour: Detour = {}): Promise<Finding[]> {
  const certificate = PUBLIC_URL?.startsWith('https:') ? await certificateOf(PUBLIC_URL, detour) : undefined;
  return certificate ? [judgeCertificate(certificate, Date.now())] : [];
}
