import { randomBytes } from 'node:crypto';
import { packageFile } from '../../api/core/package.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { authorOf, stockOf, textOf, writeOwn } from '../machine/own-files.ts';
import { SETTINGS_FILE, type Values } from '../machine/settings-file.ts';
import { run, start } from '../machine/system.ts';
import { requirePorts } from './ports.ts';

const CONFIG = '/etc/turnserver.conf';

const template = (): string => textOf(packageFile('deploy/turnserver.conf'));
const option = (name: string): string => new RegExp(`^${name}=(.*)`, 'm').exec(template())?.[1] as string;

export const hasForeignRelay = (): boolean => authorOf(textOf(CONFIG), stockOf('coturn')) === 'foreign';

export function relayPorts(): { port: string; range: string } {
  return { port: option('listening-port'), range: `${option('min-port')}-${option('max-port')}` };
}

export function relaySettings(domain: string): Values {
  const at = `${domain}:${relayPorts().port}`;
  return {
    ICE_SERVERS: `stun:${at},turn:${at},turn:${at}?transport=tcp`,
    TURN_SECRET: randomBytes(32).toString('hex'),
  };
}

export function checkRelay({ ICE_SERVERS }: Values): void {
  const { port } = relayPorts();
  if (!hasForeignRelay()) requirePorts('coturn', [`TCP ${port}`, `UDP ${port}`]);
  else if (!ICE_SERVERS) {
    throw new SetupError(
      `${CONFIG} has settings that setup did not write, so nothing was changed. To use that relay, put its ICE_SERVERS and TURN_SECRET in ${SETTINGS_FILE}. To replace it, move the file away. Then run this again.`,
    );
  }
}

/** `outside` is the address of a router that stands in front of the machine. */
export function setUpRelay(domain: string, secret: string, outside?: string): void {
  const lines = [`realm=${domain}`, `static-auth-secret=${secret}`];
  if (outside) {
    // With both, two players who are on the relay can reach each other, though its own address is a private one.
    const [{ prefsrc: inside }] = JSON.parse(run(['ip', '-json', 'route', 'get', outside]));
    lines.push(`external-ip=${outside}/${inside}`, `relay-ip=${inside}`);
  }
  const text = `${template()}\n${lines.join('\n')}\n`;
  start('coturn', writeOwn(CONFIG, text, { group: 'turnserver', stock: stockOf('coturn') }) ? 'restart' : 'start');
}
