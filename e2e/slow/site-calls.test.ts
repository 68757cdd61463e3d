// A site as a cloud hosts it: behind the cloud's own NAT, with a certificate from an ACME server.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchBrowser } from '../../harness/browser.ts';
import { control, deviceOf } from '../../harness/online.ts';
import { scratchFolder } from '../../harness/storage.ts';
import { heardOn } from '../live/testing/calls.ts';
import { oneToOneNat, symmetricNat } from './testing/network.ts';
import { ADDRESS, canBoot, DOMAIN, MINUTES, useMachine, visit } from './testing/site.ts';

const authority = '/srv/root.crt';
const PATIENTLY = { timeout: 120_000, interval: 500 };

describe.skipIf(!canBoot || !chromiumPath)('a site in a cloud', MINUTES, () => {
  const site = useMachine(async (network) => {
    const host = await network.host('server');
    await network.join(host, await network.router('cloud', ADDRESS, '10.0.0', oneToOneNat(ADDRESS, '10.0.0.2')));
    return host;
  });
  const must = (script) => site.machine.must(script);
  const call = (path, options) => visit(site, path, { ...options, authority });

  test("gets a certificate by ACME beside the operator's other site, and renews it", async () => {
    const { machine } = site;
    const pebble = {
      ...{ listenAddress: '127.0.0.1:14000', managementListenAddress: '127.0.0.1:15000', httpPort: 80, tlsPort: 443 },
      ...{ certificate: '/srv/acme.crt', privateKey: '/srv/acme.key', certificateValidityPeriod: 90 },
    };
    machine.write('/srv/pebble.json', JSON.stringify({ pebble }));
    const caddyfile = [
      '{\nacme_ca https://127.0.0.1:14000/dir\nacme_ca_root /srv/acme.crt\nrenew_interval 2s\n}',
      'http://other.test {\nrespond "Still here"\n}',
      'import /etc/carrom/*.caddy\n',
    ].join('\n');
    machine.write('/etc/caddy/Caddyfile', caddyfile);
    await must(`
      openssl req -x509 -newkey rsa:2048 -nodes -keyout /srv/acme.key -out /srv/acme.crt -subj /CN=acme -addext subjectAltName=IP:127.0.0.1
      chown nobody /srv/acme.key
      systemd-run --unit=pebble --uid=nobody -E PEBBLE_VA_NOSLEEP=1 -E PEBBLE_WFE_NONCEREJECT=0 pebble -config /srv/pebble.json
      curl -s --retry 20 --retry-connrefused --cacert /srv/acme.crt https://127.0.0.1:15000/roots/0 > ${authority}
      systemctl restart caddy
      apt-get install -y ./carrom-anytime_*.deb`);

    const said = await must(`NODE_EXTRA_CA_CERTS=${authority} carrom setup ${DOMAIN}`);
    expect(said).toMatch(/no players yet.*ok +Backups.*ok +Certificate: Pebble.*Faults: 0/s);
    expect(await call('/readyz')).toEqual({ status: 'ok' });
    expect(machine.read('/etc/caddy/Caddyfile')).toBe(caddyfile);
    expect(await must('curl -s -H Host:other.test 127.0.0.1')).toBe('Still here');

    const serial = () => must(`openssl s_client -connect ${DOMAIN}:443 2>/dev/null | openssl x509 -noout -serial`);
    const first = await serial();
    await expect.poll(serial, { timeout: 240_000, interval: 3000 }).not.toBe(first);
  });

  test('setup works where the machine cannot call its own public address, and the calls below are made so', async () => {
    const relay = site.machine.read('/etc/turnserver.conf');
    // Only the authority, which runs as the user nobody and stands for the world, still gets through.
    await site.network.ip(
      site.host,
      'route add default via 10.0.0.99 table 9',
      `rule add to ${ADDRESS} uidrange 0-65533 table 9`,
    );
    expect(await must(`NODE_EXTRA_CA_CERTS=${authority} carrom setup ${DOMAIN}`)).toMatch(
      /does not answer from here.*checked from inside.*ok +Public address.*ok +Certificate.*ok +TURN.*Faults: 0/s,
    );
    expect(site.machine.read('/etc/turnserver.conf')).toBe(relay);
  });

  let routers = 0;
  function newRouter(udp) {
    routers++;
    return site.network.router(
      `nat${routers}`,
      `203.0.113.${100 + routers}`,
      `192.168.${routers}`,
      symmetricNat({ udp }),
    );
  }

  /** A browser of its own, behind a router of its own. */
  async function phoneOf({ player, token }, udp) {
    const host = await site.network.host(`phone-${player.id.slice(0, 8)}`);
    await site.network.join(host, await newRouter(udp));
    const launcher = join(scratchFolder(), 'chromium');
    writeFileSync(launcher, `#!/bin/sh\nexec ${host.inside([chromiumPath]).join(' ')} "$@"\n`, { mode: 0o755 });
    // A call looks the name up with a dot at its end.
    const names = `--host-resolver-rules=MAP ${DOMAIN}* ${ADDRESS}, MAP * ~NOTFOUND`;
    const browser = await launchBrowser(['--use-fake-device-for-media-stream', names], launcher);
    onTestFinished(() => browser.close());
    const owner = { token, url: `https://${DOMAIN}` };
    const { context, page } = await deviceOf(browser, owner, 'phone', { ignoreHTTPSErrors: true });
    await context.grantPermissions(['microphone']);
    // It only watches: the network alone decides which way the call goes.
    await context.addInitScript(() => {
      globalThis.calls = { connections: [] };
      globalThis.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(configuration) {
          super(configuration);
          calls.connections.push(this);
        }
      };
    });
    return { host, page };
  }

  async function soundOn(page) {
    const [before] = await heardOn(page);
    await sleep(2000);
    const [after] = await heardOn(page);
    return after?.energy - before?.energy;
  }

  /** How this side reaches the relay, if it uses it. */
  const wayOf = (page) =>
    page.evaluate(async () => {
      const stats = await calls.connections.at(-1).getStats();
      const pair = stats.get([...stats.values()].find(({ type }) => type === 'transport').selectedCandidatePairId);
      return stats.get(pair.localCandidateId).relayProtocol ?? 'direct';
    });

  test.for([
    ['UDP', true],
    ['TCP', false],
  ])('two phones behind symmetric NATs talk through the relay by %s, as each changes network', async ([, udp]) => {
    const players = await Promise.all(['Asha', 'Ben'].map((name) => call('/api/players', { body: { name } })));
    const { id, inviteToken } = await call('/api/matches', { ...players[0], body: {} });
    await call(`/api/invites/${inviteToken}/accept`, { ...players[1], body: {} });
    const phones = [await phoneOf(players[0], udp), await phoneOf(players[1], udp)];
    for (const { page } of phones) await page.goto(`/m/${id}`);

    async function expectRelayedSound() {
      await Promise.all(phones.map(({ page }) => expect.poll(() => soundOn(page), PATIENTLY).toBeGreaterThan(0.01)));
      // A call takes the first way that works, and moves to a better one later.
      const ways = expect.poll(() => Promise.all(phones.map(({ page }) => wayOf(page))), PATIENTLY);
      await (udp ? ways.toContain('udp') : ways.toEqual(['tcp', 'tcp']));
    }

    await control(phones[0].page, 'Call').click();
    await control(phones[1].page, 'Accept').click();
    await expectRelayedSound();
    // One side makes the offers and the other answers, so each is moved in turn.
    for (const { host } of phones) {
      const router = await newRouter(udp);
      await site.network.unplug(host);
      await site.network.join(host, router);
      await sleep(2000);
      await expectRelayedSound();
    }
  });

  test("the relay refuses a player who asks for the cloud's private network", async () => {
    const secret = /^TURN_SECRET=(.*)/m.exec(site.machine.read('/etc/carrom/carrom.env'))[1];
    const askFor = async (peer) =>
      (await site.machine.type(`timeout 20 turnutils_uclient -n 1 -c -u asha -W ${secret} -e ${peer} 10.0.0.2`)).said;
    expect(await askFor('10.0.0.1')).toContain('403');
    expect(await askFor('203.0.113.20')).toContain('Total transmit time');
  });
});
