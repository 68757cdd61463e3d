import { lookup, Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, createServer, isIP } from 'node:net';
import { SetupError } from '../../api/core/setup-error.ts';
import { WAIT_MS } from '../doctor/finding.ts';
import { mayBeRouter, ownAddresses } from '../machine/addresses.ts';
import { textOf } from '../machine/own-files.ts';
import { run } from '../machine/system.ts';

const NAME = /^(?=.{1,253}$)([a-z\d]([a-z\d-]{0,61}[a-z\d])?(\.|$))+$/;
/** No public authority signs for these. */
const PRIVATE_NAME = /^[^.]+$|\.(local|localhost|internal|lan|home\.arpa)$/;

/** The name, however it was typed or pasted. */
export function parseDomain(typed: string, ownCa: boolean): string {
  const address = `https://${typed.trim().replace(/^https?:\/\//i, '')}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const domain = url?.hostname.replace(/\.$/, '') ?? '';
  if (!NAME.test(domain) || url?.href !== `https://${url?.hostname}/`) {
    throw new SetupError(
      `${JSON.stringify(typed)} is not a domain. Give one such as carrom.example.com, with no port or path.`,
    );
  }
  if (!ownCa && (isIP(domain) || PRIVATE_NAME.test(domain))) {
    throw new SetupError(
      `No public authority gives a certificate for ${domain}. Use a domain of yours, or add --own-ca.`,
    );
  }
  return domain;
}

const isLoopback = (address: string): boolean => /^(127\.|::1$)/.test(address);

async function addressesOf(domain: string): Promise<string[]> {
  const found = (await lookup(domain, { all: true }).catch(() => [])).map(({ address }) => address);
  if (found.length === 0 || !found.every(isLoopback)) return found;
  // A host often lists its own name in /etc/hosts, which hides what the world is told.
  const dns = new Resolver({ timeout: WAIT_MS / 2, tries: 1 });
  // systemd's resolver answers from that file too, so the servers behind it are asked.
  const upstream = textOf('/run/systemd/resolve/resolv.conf').match(/(?<=^nameserver )[\da-f.:]+$/gm);
  if (upstream) dns.setServers(upstream);
  const records = await Promise.all([dns.resolve4(domain), dns.resolve6(domain)].map((asked) => asked.catch(() => [])));
  return records.flat().length > 0 ? records.flat() : found;
}

/** Many hosts give a machine an address that is on none of its interfaces, so this calls it and sees if the call comes in. */
async function whoAnswers(address: string): Promise<'we' | 'another' | 'nobody'> {
  const callers = (): string[] =>
    run(['ss', '-Htn', 'state', 'established', 'sport = :443']).match(/\S+(?= *$)/gm) ?? [];
  const server = createServer((socket) => socket.on('error', () => {}).resume());
  // If Caddy has the port already, it takes the call.
  await once(server.listen(443), 'listening').catch(() => {});
  const before = callers();
  const call = connect(443, address).on('error', () => {});
  const isAnswered = await once(call, 'connect', { signal: AbortSignal.timeout(WAIT_MS) }).catch(() => false);
  const cameIn = isAnswered && callers().some((caller) => !before.includes(caller));
  call.destroy();
  server.close();
  if (!isAnswered) return 'nobody';
  return cameIn ? 'we' : 'another';
}

/** Throws if the domain leads elsewhere. Returns its IPv4 address if that is a router's, in front of it. */
export async function checkDomain(domain: string, ownCa: boolean): Promise<string | undefined> {
  const [addresses, own] = [await addressesOf(domain), ownAddresses()];
  const here = `this machine, which has ${own.join(' and ') || 'no address'}`;
  if (addresses.length === 0) {
    throw new SetupError(
      `${domain} has no DNS record. Add an A record that leads to ${here}, wait a few minutes, and run this again.`,
    );
  }
  const others = addresses.filter((address) => !own.includes(address) && !isLoopback(address));
  for (const address of others) {
    const answerer = await whoAnswers(address);
    if (answerer === 'we') continue;
    // Not every router takes a call from inside. A public authority calls from outside, and so settles it.
    if (answerer === 'nobody' && mayBeRouter(address) && !ownCa) {
      console.log(
        `The DNS record of ${domain} says ${address}, which does not answer from here. Unless that is this machine's public address, no certificate will come: correct its A record, and run this again.`,
      );
      continue;
    }
    throw new SetupError(
      `The DNS record of ${domain} says ${address}, which does not lead to ${here}. Correct its ${isIP(address) === 4 ? 'A' : 'AAAA'} record or, if that address is right, open TCP ports 80 and 443 to this machine.`,
    );
  }
  return others.find((address) => isIP(address) === 4);
}
