import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath } from '../../harness/browser.ts';
import { deviceOf } from '../../harness/online.ts';
import { shoot, signUp, viewOf } from '../../harness/players.ts';
import { need } from '../../harness/programs.ts';
import { settled } from '../../harness/table.ts';
import { useVenue } from '../../harness/venue.ts';
import { chooseAction } from '../../shared-sim/index.ts';
import { startAutopush } from './testing/autopush.ts';
import { click, drag, find, run, type, until } from './testing/driver.ts';
import { launchFirefox } from './testing/firefox.ts';
import { launchWebKit } from './testing/webkit.ts';

const [firefoxPath, webkitPath, xvfbPath] = ['firefox', 'webkit', 'xvfb'].map(need);

describe.skipIf(!chromiumPath || !firefoxPath || !webkitPath || !xvfbPath)(
  'other browsers',
  { timeout: 300_000 },
  () => {
    let push;
    let firefox;
    let webkit;
    beforeAll(async () => {
      push = await startAutopush();
      await Promise.all([
        launchFirefox(firefoxPath, {
          'dom.push.serverURL': push.origin.replace('http', 'ws'),
          'dom.push.testing.allowInsecureServerURL': true,
          'dom.push.connection.enabled': true,
          'permissions.default.desktop-notification': 1,
          'alerts.useSystemBackend': false,
          'devtools.jsonview.enabled': false,
        }).then((driver) => (firefox = driver)),
        launchWebKit(webkitPath, xvfbPath).then((driver) => (webkit = driver)),
      ]);
    });
    const venue = useVenue(() => ({ PUSH_ALLOW_ORIGINS: push.origin }));
    afterAll(() => Promise.all([firefox?.close(), webkit?.close()]).finally(push.stop));

    const switchOn = (driver, preference) =>
      run(
        driver,
        (name) => localStorage.setItem(`carrom:preference:${name}`, '{"version":1,"value":true}'),
        preference,
      );

    /** A newcomer takes a seat by its link. */
    async function join(driver, code, name) {
      await driver.goto(`${venue.server.url}/healthz`);
      await switchOn(driver, 'hintSeen');
      await driver.goto(`${venue.server.url}/join/${code}`);
      await click(driver, 'form input').then(() => type(driver, name));
      await click(driver, 'button', 'Join the match');
      await find(driver, 'main.table');
    }

    const hashAt = (driver, seq) =>
      until(
        driver,
        (wanted) => {
          document.querySelector('.status-skip')?.click();
          return document.querySelector(`main.table[data-phase="idle"][data-seq="${wanted}"]`)?.dataset.hash;
        },
        seq,
      );

    async function enter(driver, { placement, angle, power }) {
      await find(driver, 'main.table[data-asks="shot"]');
      await run(
        driver,
        (values) =>
          document.querySelectorAll('.table-controls .number-field > input').forEach((field, index) => {
            field.value = values[index];
            for (const kind of ['input', 'change']) field.dispatchEvent(new Event(kind, { bubbles: true }));
          }),
        [placement / 100, angle / 1000, power / 100],
      );
      await click(driver, '.table-controls button', 'Shoot');
    }

    test.for(['Firefox', 'WebKit'])(
      '%s plays a match to its end, and every hash agrees with Chromium',
      async (name) => {
        const driver = name === 'Firefox' ? firefox : webkit;
        const host = await signUp(venue.server.url, 'Asha');
        const options = { rules: 'classic', coins: [2, 2], table: name === 'Firefox' ? 'standard' : 'tournament' };
        const { id, code } = (await host.post('/api/matches', options).expect(201)).body;
        await join(driver, code, name);
        const { page } = await deviceOf(venue.browser, host);
        await page.goto(`/m/${id}`);

        let view = await viewOf(host, id);
        let shots = 0;
        while (!view.state.result) {
          const { state, hash } = view;
          const [here, inChromium] = await Promise.all([hashAt(driver, state.seq), settled(page, state.seq)]);
          expect([here, inChromium.hash]).toEqual([hash, hash]);
          const { seat, type, ...shot } = chooseAction(state, state.turn === 0 ? 'easy' : 'hard', state.seq);
          if (seat === 0) await shoot(host, id, shots < 2 ? { ...shot, angle: 0, power: 9000 } : shot);
          else if (shots++ > 0) await enter(driver, shot);
          else
            await find(driver, '[role="application"]').then(({ x, y }) =>
              drag(driver, { x, y }, { x, y: y + 40 }, { x: x + 9, y: y + 90 }),
            );
          await expect.poll(async () => (await viewOf(host, id)).state.seq).toBeGreaterThan(state.seq);
          if (seat === 1 && shots === 1) {
            // After one drag, the rest are typed, so that the match is played well enough to end.
            await switchOn(driver, 'precision');
            await driver.goto(`${venue.server.url}/m/${id}`);
          }
          view = await viewOf(host, id);
        }
        expect(shots).toBeGreaterThan(1);
        await until(
          driver,
          () => document.querySelector('.status-skip')?.click() ?? !!document.querySelector('.result-banner'),
        );
        // A browser whose own hash had differed would have taken the server's, and said so.
        expect((await venue.server.context.metrics.mismatches.get()).values).toMatchObject([{ value: 0 }]);
      },
    );

    test('Firefox subscribes, and with no page open decrypts a push and shows it', async () => {
      const { url, context } = venue.server;
      const host = await signUp(url, 'Chitra');
      const { id, code } = (await host.post('/api/matches').expect(201)).body;
      await firefox.goto(`${url}/healthz`);
      await run(
        firefox,
        async (path) => {
          if (!(await fetch('/api/me')).ok) await fetch('/api/players', { method: 'POST', body: '{"name":"Firefox"}' });
          await fetch(path, { method: 'POST' });
        },
        `/api/invites/${code}/accept`,
      );
      // It has permission already, so the app subscribes as it opens.
      await firefox.goto(url);
      await expect.poll(() => context.prisma.pushSubscription.count()).toBe(1);
      await firefox.goto('about:blank');

      push.acknowledged.length = 0;
      await shoot(host, id);
      await expect.poll(() => push.acknowledged).toContain(100);
      // This address runs none of the app, so what is showing was shown by the service worker alone.
      await firefox.goto(`${url}/healthz`);
      const shown = await until(
        firefox,
        async (tag) => {
          const [notification] = await (await navigator.serviceWorker.getRegistration()).getNotifications({ tag });
          return notification && `${notification.title} ${notification.body}`;
        },
        id,
      );
      expect(shown).toContain('Chitra');
    });
  },
);
