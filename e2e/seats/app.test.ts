import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { DAY } from '../../api/core/clock.ts';
import { chromiumPath, openDevice } from '../../harness/browser.ts';
import { chooseFromMenu, control, deviceOf, invite, join, phrase, playerOn } from '../../harness/online.ts';
import { MISS, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { myTurn, playShot, settled, skipUntil } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { chooseAction } from '../../shared-sim/index.ts';
import { keyFrom, linkFrom, seatedBy, startLinkedMatch } from './testing/seats.ts';

/** A chat app's browser: it refuses notifications, counts taps, and its share sheet opens only within one. */
function asChatBrowser(): void {
  Object.defineProperty(Notification, 'permission', { value: 'denied' });
  Object.assign(window, { taps: 0, shared: [] });
  addEventListener('click', ({ isTrusted }) => isTrusted && window.taps++, true);
  navigator.share = async (data) => {
    if (window.event?.type !== 'click') throw new DOMException('Not in a tap', 'NotAllowedError');
    window.shared.push(data);
  };
}

const takeTaps = (page: Page): Promise<number> =>
  page.evaluate(() => {
    const { taps } = window;
    window.taps = 0;
    return taps;
  });

const says = (page: Page, words: string) => page.getByText(phrase(words)).first().waitFor();

describe.skipIf(!chromiumPath)('turn links in the app', () => {
  const venue = useVenue();

  async function freshBrowser(kind = 'phone') {
    const device = await openDevice(venue.browser, kind, { baseURL: venue.server.url });
    await device.context.addInitScript(asChatBrowser);
    return device;
  }

  test('two finish a match and a rematch by links alone, each turn in a fresh browser', async () => {
    const { url } = venue.server;
    const taps = { toSend: new Set(), beforeShot: new Set() };
    const chat: { text: string; url: string }[] = [];
    let device = await freshBrowser();
    let [me, other] = ['Asha', 'Ben'];

    async function tell(): Promise<void> {
      const { page } = device;
      await takeTaps(page);
      await page
        .locator('.primary')
        .and(control(page, `Tell ${other}`))
        .click();
      chat.push(await (await page.waitForFunction(() => window.shared[0])).jsonValue());
      taps.toSend.add(await takeTaps(page));
    }

    async function openInFreshBrowser(link: string): Promise<void> {
      await device.context.close();
      device = await freshBrowser();
      [me, other] = [other, me];
      await device.page.goto(link);
    }

    async function sitDown(): Promise<void> {
      await openInFreshBrowser(chat.at(-1).url);
      await says(device.page, chat.at(-1).text);
      await control(device.page, `I am ${me}`).click();
      await device.page.waitForURL('**/m/*');
    }

    /** The API is only read, to aim. Each side misses once, so that no match is over at its break. */
    async function playTurn() {
      const { page } = device;
      const [player, id] = [await playerOn(device, url), new URL(page.url()).pathname.split('/')[2]];
      let view = await viewOf(player, id);
      while (view.waiting) {
        const { state } = view;
        await playShot(page, state.seq < 2 ? MISS : chooseAction(state, 'hard', state.seq));
        await expect.poll(async () => (await viewOf(player, id)).state.seq).toBeGreaterThan(state.seq);
        view = await viewOf(player, id);
      }
      await skipUntil(page, control(page, view.code ? 'Send the invite' : `Tell ${other}`));
      return view;
    }

    async function playOut() {
      for (;;) {
        await sitDown();
        await myTurn(device.page);
        taps.beforeShot.add(await takeTaps(device.page));
        const view = await playTurn();
        await tell();
        if (view.status === 'over') return view;
      }
    }

    const { link } = await invite(device.page, 'Asha', async () => {
      await device.page.getByRole('radio', { name: 'One board' }).check();
      await device.page.getByRole('group', { name: 'Coins of each colour' }).getByRole('radio').first().check();
    });
    await control(device.page, 'Break now').click();
    await playTurn();
    await openInFreshBrowser('/');
    await join(device.page, link, 'Ben');
    await playTurn();
    await tell();
    expect(chat[0].text).toBe('Ben missed. Your turn.');
    const first = await playOut();
    expect(chat.at(-1).text).toMatch(/won the match/);
    expect(await control(device.page, 'Rematch').getAttribute('class')).not.toContain('primary');

    await sitDown();
    await skipUntil(device.page, control(device.page, 'Rematch'));
    await control(device.page, 'Rematch').click();
    await device.page.waitForURL((address) => !address.pathname.includes(first.id));
    expect((await playTurn()).state.seq).toBeGreaterThan(0);
    await tell();
    expect(chat.at(-1).text).toBe(`${me} wants a rematch. Your turn.`);
    const second = await playOut();
    expect([first.counted, second.counted, second.id === first.id]).toEqual([true, true, false]);
    expect(await venue.server.context.prisma.player.count()).toBe(2);
    expect(new Set(chat.map((message) => message.url.split('#')[0])).size).toBe(chat.length);
    expect(taps).toEqual({ toSend: new Set([1]), beforeShot: new Set([1]) });

    for (const old of [link, chat[0].url]) {
      await device.page.goto(old);
      await device.page.waitForURL(`**/m/${second.id}/result`);
    }
    await openInFreshBrowser(link);
    await says(device.page, 'ask your opponent for the turn link');
  }, 240_000);

  test('the sender, and anybody else, stays who they are', async () => {
    const { id, asha, ben } = await startLinkedMatch(venue.server.url);
    await shoot(asha, id);
    const link = await linkFrom(asha, id);
    const senders = await deviceOf(venue.browser, asha);
    await senders.page.goto(link);
    await control(senders.page, 'Tell Ben').waitFor();
    expect(await control(senders.page, 'Nudge').count()).toBe(0);
    expect((await ben.get('/api/me/seat-uses')).body.uses).toEqual([]);

    await senders.context.close();

    const chitra = await signUp(asha.url, 'Chitra');
    const device = await deviceOf(venue.browser, chitra, 'smallPhone');
    await device.page.goto(`${link}).`);
    await says(device.page, 'This browser stays signed in as Chitra.');
    await expectAccessible(device.page);
    await control(device.page, 'I am Ben').click();
    await device.page.waitForURL(`**/m/${id}`);
    await playShot(device.page, MISS);
    await settled(device.page, 2);
    await control(device.page, 'Tell Asha').waitFor();
    expect((await playerOn(device, asha.url)).id).toBe(chitra.id);
  });

  test('a cut, keyless or ended link says what is wrong', async () => {
    const { id, asha, ben } = await startLinkedMatch(venue.server.url);
    const link = await linkFrom(asha, id);
    const [address] = link.split('#');
    const { page } = await freshBrowser('smallPhone');
    for (const [broken, words] of [
      [link.slice(0, -5), 'The end of this link is missing.'],
      [address.slice(0, -5), 'This link does not work'],
      [address, 'gives no seat'],
      ['/t/', 'This link does not work'],
    ]) {
      await page.goto(broken);
      await says(page, words);
    }
    await ben.delete(`/api/me/seat-links/${asha.id}`).expect(204);
    await page.goto(link);
    await control(page, 'I am Ben').click();
    await says(page, 'This link has ended');
  });

  test('an own device is told of a seat, and "That was not me" strikes out its resignation', async () => {
    const { id, path, asha, ben } = await startLinkedMatch(venue.server.url);
    await (await seatedBy(asha, id)).post(`${path}/resignation`).expect(200);
    const { page } = await deviceOf(venue.browser, ben, 'smallPhone');
    await page.goto('/');
    await says(page, 'A link from Asha was used to take your seat');
    await control(page, 'That was not me').click();
    await expectAccessible(page);
    await control(page, 'End those seats').click();
    await says(page, '1 match is struck out');
    await page.goto(`/m/${id}`);
    await says(page, 'Ben said that someone else had their seat.');
  });

  test('leave is asked for once, and so is a way back; Home copies the link of a match that has waited', async () => {
    const { id, asha, ben } = await startMatch(venue.server.url);
    await shoot(asha, id);
    const { page } = await deviceOf(venue.browser, asha, 'smallPhone', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.goto(`/m/${id}`);
    await control(page, 'Allow').click();
    await expect.poll(() => keyFrom(ben, id)).not.toBe('');
    await chooseFromMenu(page, 'Turn links');
    await page.getByRole('switch', { name: /Let me play from/, checked: true }).click();
    await expect.poll(() => keyFrom(ben, id)).toBe('');

    await venue.server.advance(DAY);
    await page.goto('/');
    await control(page, 'Tell Ben').click();
    await says(page, 'Paste it in your chat with Ben.');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      `Asha missed. Your turn. ${await linkFrom(asha, id)}`,
    );

    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    await page.goto(`/m/${id}/result`);
    await control(page, 'Make a recovery code').waitFor();
    const next = await startLinkedMatch(asha.url, { asha });
    await next.ben.post(`${next.path}/resignation`).expect(200);
    await page.goto(`/m/${next.id}/result`, { waitUntil: 'networkidle' });
    await control(page, 'Rematch').waitFor();
    expect(await control(page, 'Make a recovery code').or(control(page, 'Allow')).count()).toBe(0);
  });
});
