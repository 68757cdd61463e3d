import { readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../api/core/package.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { startDaemon } from '../../harness/daemon.ts';
import { invite, join, newDevice } from '../../harness/online.ts';
import { MISS } from '../../harness/players.ts';
import { freePort } from '../../harness/ports.ts';
import { carrom } from '../../harness/process.ts';
import { need } from '../../harness/programs.ts';
import { startServer } from '../../harness/server.ts';
import { scratchFolder } from '../../harness/storage.ts';
import { playShot, settled } from '../../harness/table.ts';
import { useBrowser } from '../../harness/venue.ts';

const caddy = need('caddy');

describe.skipIf(!chromiumPath || !caddy)("behind Caddy, with the compose file's settings", () => {
  const held = useBrowser();

  test('a match is played over https and its socket, and the doctor finds no fault', async () => {
    const compose = readFileSync(packageFile('compose.yaml'), 'utf8');
    const [port, home] = [await freePort(), scratchFolder()];
    const DOMAIN = `localhost:${port}`;
    const setting = (name) => new RegExp(` ${name}: (.*)`).exec(compose)[1].replace(/\$\{DOMAIN.*\}/, DOMAIN);
    const server = await startServer({
      PUBLIC_URL: setting('PUBLIC_URL'),
      TRUST_PROXY: setting('TRUST_PROXY'),
      RATE_LIMITS: 'on',
    });
    onTestFinished(() => server.stop());

    expect(setting('UPSTREAM')).toBe(`carrom:${setting('PORT')}`);
    const site = packageFile(/- (\S+):\/etc\/caddy\/Caddyfile/.exec(compose)[1]);
    // Or it would take port 80 on every interface, and put its root in the system's store.
    const file = joinPath(home, 'Caddyfile');
    const options = ['admin off', 'auto_https disable_redirects', 'skip_install_trust', 'default_bind 127.0.0.1'];
    writeFileSync(file, `{\n${options.join('\n')}\n}\nimport ${site}\n`);
    const env = {
      DOMAIN,
      UPSTREAM: `127.0.0.1:${server.port}`,
      HOME: home,
      XDG_DATA_HOME: home,
      XDG_CONFIG_HOME: home,
    };
    onTestFinished(await startDaemon(caddy, ['run', '--config', file], port, env));

    const doctor = async (more) => (await carrom(['doctor'], { ...server.env, ...more })).stdout;
    await expect.poll(() => doctor({})).toMatch(/FAULT Public address: .*valid certificate/);
    const NODE_EXTRA_CA_CERTS = joinPath(home, 'caddy/pki/authorities/local/root.crt');
    expect(await doctor({ NODE_EXTRA_CA_CERTS })).toMatch(/passes sockets on.*ok +Proxies.*Faults: 0/s);
    expect(await doctor({ NODE_EXTRA_CA_CERTS, TRUST_PROXY: '0' })).toContain('Set TRUST_PROXY=1');

    const open = () => newDevice(held.browser, `https://${DOMAIN}`, 'phone', { ignoreHTTPSErrors: true });
    const [asha, ben] = await Promise.all([open(), open()]);
    const frames = [];
    ben.page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => frames.push(`${socket.url()} ${payload}`)),
    );
    const { id, link } = await invite(asha.page, 'Asha');
    expect(link).toContain(`https://${DOMAIN}/join/`);
    await join(ben.page, link, 'Ben');
    await expect.poll(() => frames.join('\n')).toMatch(/"sync"/);
    await asha.page.goto(`/m/${id}`);
    await playShot(asha.page, MISS);
    const { hash } = await settled(ben.page, 1);
    await expect.poll(() => frames.join('\n')).toMatch(new RegExp(`^wss://${DOMAIN}/.*"action".*${hash}`, 'm'));
    expect(await ben.context.cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  });
});
