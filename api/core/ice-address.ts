import { isIPv6 } from 'node:net';

export type IceAddress = { relays: boolean; transport: 'udp' | 'tcp' | 'tls'; host: string; port: number };

const FORM = /^(stun|turn)(s?):(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?(?:\?transport=(udp|tcp))?$/;

/** A STUN or TURN address as RFC 7064 and RFC 7065 write it. A browser refuses a whole call over one that is not. */
export function parseIceAddress(text: string): IceAddress | null {
  const [whole, scheme, secure, ipv6, name, digits, transport] = FORM.exec(text) ?? [];
  if (!whole || (ipv6 && !isIPv6(ipv6))) return null;
  const port = Number(digits ?? (secure ? 5349 : 3478));
  if (port < 1 || port > 65_535 || (scheme === 'stun' && transport)) return null;
  return {
    relays: scheme === 'turn',
    transport: secure ? 'tls' : transport === 'tcp' ? 'tcp' : 'udp',
    host: ipv6 ?? name,
    port,
  };
}
