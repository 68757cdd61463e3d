import { lookup } from 'node:dns';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import type { Settings } from '../../api/core/settings.ts';
import { isLocalName, subjectFor } from '../../api/notifications/push/vapid.ts';
import { type Way, waySchema } from '../../api/server/schemas.ts';
import { causeOf, type Finding, findingsAbout, WAIT_MS } from './finding.ts';
import { type Detour, hostFor } from './router.ts';

const [address, proxies, push] = ['Public address', 'Proxies', 'Push subject'].map(findingsAbout);

/** It asks as a socket would, which `fetch` cannot. Returns the status if the answer is not ours. */
async function askTheWay(origin: string, detour: Detour): Promise<Way | number> {
  const request = (origin.startsWith('https:') ? https : http).get(`${origin}/api/way`, {
    headers: { Connection: 'Upgrade', Upgrade: 'websocket' },
    lookup: (name, options, done) => lookup(hostFor(name, detour), options, done),
    signal: AbortSignal.timeout(WAIT_MS),
  });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  return waySchema.safeParse(await json(response).catch(() => null)).data ?? response.statusCode ?? 0;
}

function checkAddress(origin: string, { sockets }: Way): Finding {
  if (!sockets) {
    return address.fault(
      'The proxy drops WebSocket upgrades, so there is no live aim and no call. Have it pass on the Upgrade and Connection headers.',
    );
  }
  return origin.startsWith('https:')
    ? address.ok(`${origin} answers, and passes sockets on.`)
    : address.note(
        `${origin} answers, but phones allow notifications and calls only over https. Put a proxy in front.`,
      );
}

function checkProxies(origin: string, { proxies: seen, believed }: Way, setting: number | undefined): Finding {
  // The server itself speaks no https.
  if (seen === 0 && origin.startsWith('https:')) {
    return proxies.fault(
      "The proxy adds no X-Forwarded-For, so all players share one address's limits. Have it add one.",
    );
  }
  const trusted = setting ?? believed;
  if (seen === trusted) return proxies.ok(`A request passes through ${seen}, and the server believes as many.`);
  const harm = seen > trusted ? "all players share one address's limits" : 'anyone can claim any address';
  return proxies.fault(
    `The server believes ${trusted} but a request passes through ${seen}, so ${harm}. Set TRUST_PROXY=${seen}.`,
  );
}

export async function checkPublicAddress(
  { PUBLIC_URL, TRUST_PROXY }: Settings,
  detour: Detour = {},
): Promise<Finding[]> {
  if (!PUBLIC_URL) {
    return [
      address.note('PUBLIC_URL is not set, so neither it nor TRUST_PROXY is checked. Set it to what players open.'),
    ];
  }
  try {
    const way = await askTheWay(PUBLIC_URL, detour);
    if (typeof way !== 'number') return [checkAddress(PUBLIC_URL, way), checkProxies(PUBLIC_URL, way, TRUST_PROXY)];
    const advice =
      way >= 300 && way < 400 ? 'Set PUBLIC_URL to where it leads' : 'Start the server, and point the proxy at it';
    return [address.fault(`${PUBLIC_URL} answers ${way}, and not as this release does. ${advice}.`)];
  } catch (error) {
    const cause = causeOf(error);
    const advice = /CERT|UNABLE_TO/.test(cause)
      ? "Give it a valid certificate, or name your own authority's in NODE_EXTRA_CA_CERTS"
      : 'Start the server and its proxy, and check the name and the firewall';
    return [address.fault(`Cannot reach ${PUBLIC_URL} (${cause}). ${advice}.`)];
  }
}

export function checkPushSubject({ VAPID_SUBJECT, PUBLIC_URL }: Settings): Finding[] {
  const advice = 'Set VAPID_SUBJECT to mailto: and your email address.';
  const subject = VAPID_SUBJECT ?? (PUBLIC_URL && subjectFor(PUBLIC_URL) === PUBLIC_URL ? PUBLIC_URL : undefined);
  if (!subject) return [push.note(`Push services may be given no way to reach you. ${advice}`)];
  const host = subject.startsWith('mailto:') ? subject.replace(/.*@/, '') : new URL(subject).hostname;
  if (isLocalName(host)) return [push.fault(`Apple refuses ${subject}, so no iPhone would be notified. ${advice}`)];
  return [push.ok(`Push services are given ${subject}.`)];
}
