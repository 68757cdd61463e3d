import { rmSync } from 'node:fs';
import { packageFile } from '../../api/core/package.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { authorOf, stockOf, textOf, writeFile, writeOwn } from '../machine/own-files.ts';
import { run, start } from '../machine/system.ts';
import { requirePorts } from './ports.ts';

const CADDYFILE = '/etc/caddy/Caddyfile';
const SITE = '/etc/carrom/site.caddy';
/** A pattern, so that Caddy still starts where there is no such file. */
const IMPORT = 'import /etc/carrom/*.caddy';
const CADDYS_ROOT = '/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt';
/** The `carrom` command trusts it. */
export const AUTHORITY = '/etc/carrom/authority.crt';

const isUntouched = (): boolean => authorOf(textOf(CADDYFILE), stockOf('caddy')) === 'nobody';

export function checkCaddy(domain: string): void {
  const lines = textOf(CADDYFILE).split('\n');
  if (!isUntouched() && !lines.some((line) => line.trim() === IMPORT)) {
    throw new SetupError(
      `${CADDYFILE} has settings that setup did not write, so nothing was changed. To serve carrom beside them, take out any block for ${domain}, add the line "${IMPORT}" at the end, and run this again.`,
    );
  }
  requirePorts('caddy', ['TCP 80', 'TCP 443', 'UDP 443']);
}

export function setUpCaddy(domain: string, port: number, ownCa: boolean): void {
  const values: Record<string, string> = {
    DOMAIN: domain,
    UPSTREAM: `127.0.0.1:${port}`,
    TLS: ownCa ? 'tls internal' : '',
  };
  const before = textOf(SITE);
  const template = textOf(packageFile('deploy/Caddyfile'));
  writeOwn(
    SITE,
    template.replace(/\{\$(\w+)\}/g, (_, name) => values[name]),
  );
  if (isUntouched()) writeFile(CADDYFILE, `# Other sites can go here too.\n${IMPORT}\n`);
  try {
    run(['caddy', 'adapt', '--config', CADDYFILE]);
  } catch (error) {
    // Or the machine's other sites would be down after Caddy's next start.
    if (before) writeFile(SITE, before);
    else rmSync(SITE);
    const cause = (error as Error).message.split('\n').at(-1);
    throw new SetupError(`Caddy refuses ${CADDYFILE} with this site in it (${cause}). Mend that, and run this again.`);
  }
  start('caddy', 'reload-or-restart');
  if (ownCa) writeFile(AUTHORITY, textOf(CADDYS_ROOT));
  else rmSync(AUTHORITY, { force: true });
}
