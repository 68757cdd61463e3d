// One machine's life, in order: each test starts from where the last one left it.
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../api/core/package.ts';
import { run } from './testing/shell.ts';
import { ADDRESS, addRelease, canBoot, DOMAIN, MINUTES, releaseFixture, useMachine, visit } from './testing/site.ts';

const SETUP = `carrom setup ${DOMAIN} --own-ca`;
const WRITTEN = 'cat /etc/carrom/* /etc/caddy/Caddyfile /etc/turnserver.conf | md5sum';
const { talk } = JSON.parse(releaseFixture('1.1.json').toString());

describe.skipIf(!canBoot)('a fresh Debian', MINUTES, () => {
  const site = useMachine((network) => network.publicHost('server', ADDRESS));
  const type = (script) => site.machine.type(script);
  const must = (script) => site.machine.must(script);

  /** A player of release 1.1 reads their message, with the session that they had then. */
  const expectOldPlayer = async () =>
    expect((await visit(site, talk.path, talk.player)).messages).toMatchObject([{ text: 'ஆஹா "\\N" 👏' }]);
  const signUp = (name) => visit(site, '/api/players', { body: { name } });
  const nameOf = async (player) => (await visit(site, '/api/me', player)).player?.name;

  async function expectRefusal(command, sentence) {
    const before = await must(WRITTEN);
    expect(await type(command)).toEqual({ code: 1, said: expect.stringMatching(sentence) });
    expect(await must(WRITTEN)).toBe(before);
  }

  test('installs the package with no Node, and leaves no open relay', async () => {
    expect((await type('which node npm')).said).toBe('');
    expect(await must('apt-get install -y ./carrom-anytime_*.deb')).toContain('Now run: carrom setup');
    expect(await must('carrom doctor')).toContain('not a site yet');
    expect((await type('systemctl is-active coturn carrom')).said).toBe('inactive\ninactive');
    expect(site.machine.read('/usr/share/doc/carrom-anytime/copyright.node')).toContain('Node.js is licensed');
  });

  test('setup names a wrong record, a taken port and settings that are not its own, and changes nothing', async () => {
    await expectRefusal('carrom setup', /^Give the site its domain/);
    await expectRefusal('carrom setup typo.test', /^typo.test has no DNS record.*203.0.113.10/);
    await must('echo 203.0.113.20 other.test >> /etc/hosts');
    await expectRefusal('carrom setup other.test', /^The DNS record of other.test says 203.0.113.20.*203.0.113.10/);
    await expectRefusal(`runuser -u nobody -- ${SETUP}`, /sudo/);

    await must('systemd-run --unit=rival systemd-socket-activate --listen=443 true');
    await expect.poll(() => must('ss -ltn')).toContain(':443');
    await expectRefusal(SETUP, /^TCP port 443 is taken by systemd-socket/);
    await must('systemctl stop rival');

    for (const file of ['/etc/caddy/Caddyfile', '/etc/turnserver.conf']) {
      await must(`cp -p ${file} stock; echo '# Mine' >> ${file}`);
      await expectRefusal(SETUP, new RegExp(`^${file} has settings that setup did not write`));
      await must(`cp -p stock ${file}`);
    }
  });

  test("setup adopts the site in a user's folder once it has stopped, and signs nobody out", async () => {
    site.machine.write('/srv/release.gz', releaseFixture('1.1.backup.gz'));
    await must(`
      useradd --create-home asha; cd /home/asha
      runuser -u asha -- sh -c 'echo "SITE_NAME=\\"Asha #1 Club\\"" > .env; carrom restore /srv/release.gz'
      runuser -u asha -- carrom admin discard-webhook --yes
      systemd-run --unit=old --uid=asha --same-dir carrom serve`);
    await expect.poll(() => must('ss -ltn'), { timeout: 120_000, interval: 500 }).toContain(':3000');
    await expectRefusal(`${SETUP} --adopt /home/asha`, /^The site in \/home\/asha is still running/);
    await must('systemctl stop old');

    const said = await must(`cd /home/asha; ${SETUP}`);
    expect(said).not.toContain('set aside');
    expect(said).toMatch(/Took in the site.*ok +Backups.*scp .*ok +Certificate.*ok +TURN.*transport=tcp.*Faults: 0/s);
    expect(said).toMatch(/is at https:\/\/club.test\n.*█.*TCP 80, 443 and 3478; UDP 3478 and 61000-61999/s);
    await expectOldPlayer();
    expect(site.machine.read('/etc/carrom/carrom.env')).toContain("SITE_NAME='Asha #1 Club'");
    expect(await must('find /home/asha -user root')).toBe('');
  });

  test('a second setup changes nothing, keeps what was edited, and does not move the site', async () => {
    const [player, before] = [await signUp('Chitra'), await must(WRITTEN)];
    await must(`${SETUP} --adopt /home/asha`);
    expect(await must(WRITTEN)).toBe(before);

    await must(`echo '# Mine' >> /etc/turnserver.conf; echo MESSAGES=on >> /etc/carrom/carrom.env`);
    const edited = await must(WRITTEN);
    // With neither the domain nor --own-ca, both stay.
    expect(await must('cd /home/asha; carrom setup')).toContain('/etc/turnserver.conf has been edited');
    expect(await must(WRITTEN)).toBe(edited);
    expect(await nameOf(player)).toBe('Chitra');
    await expectRefusal('carrom setup other.test', /already the site https:\/\/club.test/);
  });

  test('an old folder never replaces the players of a site whose database was stopped', async () => {
    const player = await signUp('Farah');
    await must(`systemctl stop postgresql 'postgresql@*'; cd /home/asha; ${SETUP}`);
    expect(await nameOf(player)).toBe('Farah');
  });

  test('a DNS record that has gone wrong since is named', async () => {
    await must(`cp /etc/hosts hosts; sed 's/${ADDRESS}/203.0.113.20/' hosts > /etc/hosts`);
    await expectRefusal(SETUP, /^The DNS record of club.test says 203.0.113.20/);
    await must('cp hosts /etc/hosts');
  });

  test('the service is confined, its secrets are private, and the logs are bounded', async () => {
    const pid = await must('systemctl show --value -p MainPID carrom');
    expect(await must(`stat -c %U /proc/${pid}; cat /proc/${pid}/status`)).toMatch(
      /^carrom.*CapBnd:\s0+\n.*Seccomp:\s2/s,
    );
    expect(await must(`findmnt --task ${pid} -no OPTIONS /`)).toMatch(/^ro,/);
    expect(await must('stat -c "%a %U:%G" /etc/carrom/carrom.env /etc/turnserver.conf /var/backups/carrom')).toBe(
      '640 root:carrom\n640 root:turnserver\n700 carrom:carrom',
    );
    const listening = await must('ss -Hltn "( sport = :3000 or sport = :5432 )"');
    expect(listening.match(/\S+(?=:\d+ )/g).filter((address) => address !== '[::1]')).toEqual([
      '127.0.0.1',
      '127.0.0.1',
    ]);
    expect((await type('runuser -u asha -- carrom doctor')).said).toContain('sudo');
    expect(await must('journalctl -u systemd-journald | grep "System Journal" | tail -1')).toContain('max 200.0M');
  });

  test('it comes back after a crash, and after a reboot', async () => {
    await must('systemctl kill --signal=KILL carrom');
    await expect.poll(() => visit(site, '/readyz').catch(String), { interval: 500 }).toEqual({ status: 'ok' });
    await site.machine.powerOff();
    await site.machine.boot(site.host);
    await expectOldPlayer();
    expect(await must('cd /usr; carrom doctor')).toContain('Faults: 0');
    expect(await must('cd /usr; carrom admin stats; carrom audit')).toMatch(/players/i);
  });

  test('the whole machine fits in 512 MB with 30 players', async () => {
    const authority = `NODE_EXTRA_CA_CERTS=${join(site.machine.root, 'etc/carrom/authority.crt')}`;
    const club = [process.execPath, '--import=tsx', packageFile('e2e/slow/testing/club-night.ts'), DOMAIN, ADDRESS];
    const playing = run(site.visitor.inside(['env', authority, ...club]));
    const total = (memory) => Object.values(memory).reduce((sum, each) => sum + each, 0);
    let most = {};
    while (await Promise.race([playing.then(() => false), new Promise((resolve) => setTimeout(resolve, 2000, true))])) {
      const memory = await site.machine.memory();
      if (total(memory) > total(most)) most = memory;
    }
    const parts = Object.entries(most).map(([name, megabytes]) => `${name} ${Math.round(megabytes)}`);
    console.log(`At most ${Math.round(total(most))} MB: ${parts.join(', ')}`);
    expect(await playing).toBe('600');
    // The rest is the kernel's.
    expect(total(most)).toSatisfy((megabytes) => megabytes > 100 && megabytes < 440);
  });

  test('a restore over the running site sets its data aside, and a damaged backup stops nothing', async () => {
    await must('carrom backup mine.gz; head -c 3000 mine.gz > short.gz');
    const [later, pid] = [await signUp('Dev'), await must('systemctl show -p MainPID carrom')];
    await expectRefusal('carrom restore short.gz', /cut short/);
    expect(await must('systemctl show -p MainPID carrom')).toBe(pid);

    const [, aside] = /set aside in (\S+)/.exec(await must('carrom restore mine.gz'));
    await expectOldPlayer();
    expect(await nameOf(later)).toBeUndefined();
    expect(await must('carrom restore --list')).toMatch(new RegExp(`before a restore.*${aside}`));
    await must(`carrom restore ${aside}`);
    expect(await nameOf(later)).toBe('Dev');
  });

  test('a release that migrates and does not start says how to go back, and that works', async () => {
    const player = await signUp('Esha');
    await addRelease(site, '98.0.0', { broken: true });
    const { code, said } = await type('apt-get install -y ./carrom-anytime_98*.deb');
    expect(code).not.toBe(0);
    expect(said).toMatch(/A bug.*98.0.0 did not start/s);
    const steps = said.match(/^ {2}(apt install|carrom restore) .*$/gm);
    expect(steps).toEqual([expect.stringContaining(basename(site.deb)), expect.stringContaining('-upgrade.backup.gz')]);
    // The data is migrated by now, so a backup of it would be no way back.
    for (const again of ['dpkg --configure -a', 'dpkg --install carrom-anytime_98*.deb']) {
      expect((await type(again)).said).toContain(steps.join('\n'));
    }

    await must(`${steps[0].trim()} -y`);
    expect(await must(steps[1])).toMatch(/newer release.*set aside as a PostgreSQL database.*site is running/s);
    expect(await nameOf(player)).toBe('Esha');
    await expectOldPlayer();
    expect(await must('dpkg --audit; carrom doctor')).toMatch(/^ok.*Faults: 0/s);
  });

  test('a good release backs up, migrates and restarts', async () => {
    await addRelease(site, '99.0.0');
    expect(await must('apt-get install -y ./carrom-anytime_99*.deb')).toMatch(/Backed up to \/var\/backups\/carrom\//);
    await expectOldPlayer();
    await must(`runuser -u postgres -- psql carrom_site -c 'SELECT later FROM players'`);
  });

  test.for(['remove', 'purge'])('apt %s keeps the data, and installing again brings the site back', async (verb) => {
    await must(`apt-get ${verb} -y carrom-anytime`);
    expect((await type('which carrom || systemctl is-active carrom')).said).toBe('inactive');
    expect(await must('ls /var/backups/carrom')).toMatch(/^carrom-2/);
    await must('apt-get install -y ./carrom-anytime_99*.deb');
    if (verb === 'purge') await must(SETUP);
    await expectOldPlayer();
  });
});
