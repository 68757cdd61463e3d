import { type IceAddress, parseIceAddress } from '../../api/core/ice-address.ts';
import type { Settings } from '../../api/core/settings.ts';
import { turnCredentials } from '../../api/live/ice-servers.ts';
import { causeOf, type Finding, findingsAbout, WAIT_MS } from './finding.ts';
import { type Detour, hostFor } from './router.ts';
import { type Ask, FIELD, METHOD, talkTo } from './stun.ts';

const [stun, turn] = ['STUN', 'TURN'].map(findingsAbout);
const UDP = Buffer.from([17, 0, 0, 0]);
const UNAUTHORISED = 401;

async function bind(ask: Ask, url: string): Promise<Finding> {
  const { error } = await ask(METHOD.binding);
  return error ? stun.fault(`${url} refuses with ${error}. Let it answer anyone.`) : stun.ok(`${url} answers.`);
}

/** Takes a place on the relay as a player's browser would, and gives it back. */
async function allocate(ask: Ask, url: string, settings: Settings): Promise<Finding> {
  const wanted = new Map([[FIELD.transport, UDP]]);
  const first = await ask(METHOD.allocate, wanted);
  const needsLogin = first.error === UNAUTHORISED;
  const login = needsLogin
    ? { ...turnCredentials(settings, new Date(), 'doctor'), challenge: first.fields }
    : undefined;
  const { error } = login ? await ask(METHOD.allocate, wanted, login) : first;
  if (error === UNAUTHORISED) {
    return turn.fault(
      `${url} refuses our credentials. Make TURN_SECRET its static-auth-secret, and check both clocks.`,
    );
  }
  if (error) return turn.fault(`${url} refuses to relay, with ${error}. See its log.`);
  await ask(METHOD.refresh, new Map([[FIELD.lifetime, Buffer.alloc(4)]]), login);
  return login
    ? turn.ok(`${url} takes our credentials.`)
    : turn.fault(`${url} relays for anyone. Turn on use-auth-secret.`);
}

async function checkServer(url: string, settings: Settings, detour: Detour): Promise<Finding> {
  const address = parseIceAddress(url) as IceAddress;
  const { relays, transport, port } = address;
  try {
    const talk = (ask: Ask): Promise<Finding> => (relays ? allocate(ask, url, settings) : bind(ask, url));
    return await talkTo({ ...address, host: hostFor(address.host, detour) }, AbortSignal.timeout(WAIT_MS), talk);
  } catch (error) {
    const cause = causeOf(error);
    const advice = /CERT|UNABLE_TO/.test(cause)
      ? 'Give it a valid certificate for that name'
      : `Start it, and open ${transport === 'udp' ? 'UDP' : 'TCP'} port ${port}`;
    return (relays ? turn : stun).fault(`Cannot reach ${url} (${cause}). ${advice}.`);
  }
}

export async function checkCalls(settings: Settings, detour: Detour = {}): Promise<Finding[]> {
  const { ICE_SERVERS } = settings;
  const findings = await Promise.all(ICE_SERVERS.map((url) => checkServer(url, settings, detour)));
  if (findings.length === 0) return [stun.note('None is set, so calls work only within one network. Set ICE_SERVERS.')];
  if (ICE_SERVERS.some((url) => url.startsWith('turn'))) return findings;
  return [...findings, turn.note('None is set, so calls may fail on mobile networks. Add one to ICE_SERVERS.')];
}
