import type { Route } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { chromiumPath, INSECURE_HOST } from '../../harness/browser.ts';
import { control } from '../../harness/online.ts';
import { MISS, signUp, via } from '../../harness/players.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { playShot, settled, skipUntil } from '../../harness/table.ts';
import { expectAccessible } from '../../harness/venue.ts';
import { confineCalls, heardOn, launchCallingBrowser, microphonesOn } from './testing/calls.ts';
import { useNodes } from './testing/nodes.ts';
import { shows, tapShows, useDevices } from './testing/pages.ts';

describe.skipIf(!chromiumPath)('a call', { timeout: 300_000 }, () => {
  const nodes = useNodes(clusterUrl ? 2 : 1);
  const openDevice = useDevices(launchCallingBrowser);

  async function sit(player, id, permissions = ['microphone']) {
    const { context, page } = await openDevice(player);
    await confineCalls(context);
    await context.grantPermissions(permissions);
    await page.goto(`/m/${id}`);
    return page;
  }

  async function expectAudio(page, voices = 1) {
    const sounding = async () => (await heardOn(page)).filter(({ bytes, energy }) => bytes > 1000 && energy > 0);
    await expect.poll(sounding, { interval: 100 }).toHaveLength(voices);
  }

  test('rings, is declined or accepted, carries audio both ways, mutes, goes on to a rematch and hangs up', async () => {
    const { id, players } = await nodes.startMatch();
    const [asha, ben] = await Promise.all(players.map((player) => sit(player, id)));
    await control(asha, 'Call').click();
    await shows(ben, 'Call from Asha');
    await expectAccessible(ben);
    await tapShows(control(ben, 'Decline'), asha, 'Ben declined the call.');
    expect([await microphonesOn(asha), await microphonesOn(ben)]).toEqual([['closed'], []]);
    expect(await ben.evaluate(() => calls.connections.length)).toBe(0);

    await tapShows(control(asha, 'Call'), ben, 'Call from Asha');
    await tapShows(control(asha, 'Hang up'), ben, 'You missed a call from Asha.');

    await tapShows(control(asha, 'Call'), ben, 'Call from Asha');
    expect(await ben.getByText('You missed a call').count()).toBe(0);
    await control(ben, 'Accept').click();
    await Promise.all([expectAudio(asha), expectAudio(ben)]);
    await shows(asha, 'On a call with Ben');
    await control(asha, 'Mute').click();
    expect([await microphonesOn(asha), await microphonesOn(ben)]).toEqual([['closed', 'closed', 'muted'], ['on']]);
    await expectAccessible(asha);
    await tapShows(control(asha, 'Hang up'), ben, 'Asha hung up.');
    expect(await microphonesOn(ben)).toEqual(['closed']);

    // Both at the same instant, so that neither has heard the other ring.
    await Promise.all([asha, ben].map((page) => control(page, 'Call').waitFor()));
    await Promise.all([asha, ben].map((page) => control(page, 'Call').dispatchEvent('click')));
    await Promise.all([expectAudio(asha), expectAudio(ben)]);

    await players[0].post(`/api/matches/${id}/resignation`).expect(200);
    await skipUntil(ben, control(ben, 'Rematch'));
    await shows(ben, 'On a call with Asha');
    await expectAccessible(ben);

    // Ben goes ahead to the rematch, and Asha follows. It is the same connection throughout.
    const connections = await ben.evaluate(() => calls.connections.length);
    await control(ben, 'Rematch').click();
    await ben.waitForURL((url) => !url.pathname.includes(id));
    await skipUntil(asha, control(asha, 'Accept the rematch'));
    await control(asha, 'Accept the rematch').click();
    await asha.waitForURL(`**${new URL(ben.url()).pathname}`);
    await control(asha, 'Menu').waitFor();
    await Promise.all([shows(asha, 'On a call with Ben'), shows(ben, 'On a call with Asha')]);
    await Promise.all([expectAudio(asha), expectAudio(ben)]);
    expect(await ben.evaluate(() => calls.connections.length)).toBe(connections);

    // Ben goes ahead again, and hears Asha leave from the match before.
    const next = ben.url().split('/').at(-1);
    await players[0].post(`/api/matches/${next}/resignation`).expect(200);
    await skipUntil(asha, control(asha, 'Rematch'));
    await skipUntil(ben, control(ben, 'Rematch'));
    await control(ben, 'Rematch').click();
    await control(ben, 'Menu').waitFor();
    await shows(asha, 'rematch');
    await expect.poll(() => nodes.last.context.prisma.presence.count({ where: { playerId: players[1].id } })).toBe(2);
    await tapShows(control(asha, 'Back'), ben, 'Asha hung up.');
    expect(await microphonesOn(ben)).toEqual(['closed', 'closed']);
  });

  test('in doubles joins everyone who accepts, and goes on when one leaves', async () => {
    const players = await Promise.all(['Asha', 'Ben', 'Chitra', 'Dev'].map((name) => signUp(nodes.first.url, name)));
    const { id, code } = (await players[0].post('/api/matches', { seats: 4 }).expect(201)).body;
    for (const guest of players.slice(1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
    await players[0].post(`/api/matches/${id}/start`, {}).expect(200);
    const pages = await Promise.all(players.slice(0, 3).map((player) => sit(player, id)));
    const [asha, ben, chitra] = pages;

    await control(ben, 'Call').click();
    for (const page of [chitra, asha]) await control(page, 'Accept').click();
    await Promise.all(pages.map((page) => expectAudio(page, 2)));
    await tapShows(control(ben, 'Hang up'), asha, 'Ben hung up.');
    await shows(asha, 'On a call with Chitra');
    expect(await control(ben, 'Accept').count()).toBe(0);
  });

  test('that fails says why, and leaves the match alone', async () => {
    const table = await nodes.startMatch();
    const { id } = table;
    const [asha, ben] = await Promise.all([sit(table.asha, id), sit(table.ben, id, [])]);
    await control(asha, 'Call').click();
    await control(ben, 'Accept').click();
    await shows(ben, 'The microphone is blocked.');
    await shows(asha, 'Ben cannot take calls on their device.');

    await ben.context().grantPermissions(['microphone']);
    // Asha hangs up while Ben's Accept is on its way.
    const asked = new Promise<Route>((resolve) => ben.route('**/ice-servers', resolve, { times: 1 }));
    await control(asha, 'Call').click();
    await control(ben, 'Accept').click();
    const held = await asked;
    await control(asha, 'Hang up').click();
    await Promise.all([shows(ben, 'Asha hung up.'), held.continue()]);
    expect([await control(asha, 'Accept').count(), await microphonesOn(ben)]).toEqual([0, ['closed']]);

    await asha.clock.install();
    for (const page of [asha, ben]) await page.evaluate(() => Object.assign(calls, { losesCandidates: true }));
    await control(asha, 'Call').click();
    await control(ben, 'Accept').click();
    await shows(asha, 'Connecting…');
    await asha.clock.fastForward(20_000);
    await shows(asha, 'The call could not get through to Ben’s network.');
    await shows(ben, 'The call could not get through to Asha’s network.');
    await expectAccessible(ben);
    expect([await microphonesOn(asha), await microphonesOn(ben)]).toEqual([
      Array(3).fill('closed'),
      Array(2).fill('closed'),
    ]);

    // A fresh offer makes good the signals that were lost.
    await control(asha, 'Call').click();
    await control(ben, 'Accept').click();
    await shows(asha, 'Connecting…');
    for (const page of [asha, ben]) await page.evaluate(() => Object.assign(calls, { losesCandidates: false }));
    await asha.clock.fastForward(7000);
    await Promise.all([expectAudio(asha), expectAudio(ben)]);

    // Ben's end goes dead without a word.
    await ben.evaluate(() => calls.connections.at(-1).close());
    await shows(asha, 'Reconnecting the call…');
    await asha.clock.fastForward(20_000);
    await shows(asha, 'The call with Ben was cut off.');

    const overHttp = await sit(via(table.ben, `http://${INSECURE_HOST}:${nodes.last.port}`), id, []);
    await control(overHttp, 'Call').click();
    await shows(overHttp, 'Calls need https');
    await playShot(asha, MISS);
    await settled(overHttp, 1);

    await table.asha.put(`/api/me/blocks/${table.ben.id}`).expect(204);
    await Promise.all([asha.waitForResponse(`**/opponents/${table.ben.id}`), asha.reload()]);
    await control(asha, 'Call').waitFor({ state: 'detached' });
    await table.asha.delete(`/api/me/blocks/${table.ben.id}`).expect(204);
    await asha.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await control(asha, 'Call').waitFor();
  });
});
