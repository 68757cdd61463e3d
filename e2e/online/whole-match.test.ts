import { describe, expect, test } from 'vitest';
import { chromiumPath, INSECURE_HOST } from '../../harness/browser.ts';
import {
  collectTexts,
  control,
  deviceOf,
  invite,
  join,
  newDevice,
  phrase,
  playerOn,
  skipToResult,
} from '../../harness/online.ts';
import { MISS, signUp, viewOf } from '../../harness/players.ts';
import { playAction, settled } from '../../harness/table.ts';
import { expectAccessible, useVenue } from '../../harness/venue.ts';
import { type Action, chooseAction, hashMatch } from '../../shared-sim/index.ts';
import { stepFrom } from '../../web/testing/matches.ts';

describe.skipIf(!chromiumPath)('a whole match', { timeout: 480_000 }, () => {
  const venue = useVenue();

  test('two phones on plain http play a best-of-three from invite to rematch, and every hash agrees', async () => {
    const { server, browser } = venue;
    const url = `http://${INSECURE_HOST}:${server.port}`;
    const phones = [await newDevice(browser, url), await newDevice(browser, url)];
    const [asha, ben] = phones;
    const toldBen = await collectTexts(ben.context, '.status-turn');

    const { id, link } = await invite(asha.page, 'Asha');
    expect(await asha.page.evaluate(() => isSecureContext)).toBe(false);
    await asha.page.getByText('This link works only on this network').waitFor();
    const host = await playerOn(asha, server.url);
    let { state } = await viewOf(host, id);
    const hashes: string[] = [];
    const play = async (action: Action, way: 'touch' | 'mouse' | 'precision'): Promise<void> => {
      await playAction(phones[action.seat].page, action, way);
      const step = stepFrom(state, action);
      if (!step) throw new Error('The test chose an illegal shot');
      hashes.push(step.hash);
      state = step.after;
    };

    // The host breaks before anyone has joined, and the guest arrives to watch it.
    await control(asha.page, 'Break now').click();
    await play({ type: 'shot', seat: 0, placement: 0, angle: 0, power: 9000 }, 'touch');
    await expect.poll(async () => (await viewOf(host, id)).state.seq).toBe(1);
    await join(ben.page, link, 'Ben');
    await expect.poll(() => toldBen).toContain('Catching up: 1 shot');

    let hasBeenAway = false;
    while (!state.result) {
      for (const shown of await Promise.all(phones.map(({ page }) => settled(page, state.seq)))) {
        expect(shown.hash).toBe(hashes.at(-1));
      }
      if (!hasBeenAway && state.seq > 4 && state.turn === 0) {
        hasBeenAway = true;
        await ben.page.close();
        toldBen.length = 0;
        await play(chooseAction(state, 'easy', state.seq), 'mouse');
        await expect.poll(async () => (await viewOf(host, id)).state.seq).toBe(state.seq);
        ben.page = await ben.context.newPage();
        await ben.page.goto('/');
        await ben.page.getByRole('link', { name: /Asha/ }).click();
        await expect.poll(() => toldBen).toContain('Catching up: 1 shot');
        continue;
      }
      await play(
        chooseAction(state, state.turn === 0 ? 'master' : 'easy', state.seq),
        state.seq < 4 ? 'touch' : 'precision',
      );
    }

    const [winner, loser] = state.result.winner === 0 ? phones : [ben, asha];
    await Promise.all(phones.map(({ page }) => skipToResult(page)));
    await winner.page.getByRole('heading', { name: 'You win!' }).waitFor();
    expect(hasBeenAway).toBe(true);
    expect(Math.max(...state.boards)).toBe(2);
    const { body: record } = await host.get(`/api/matches/${id}/record`);
    expect(record.actions.map(({ hash }: { hash: string }) => hash)).toEqual(hashes);
    expect(server.logs.join()).not.toContain('different hash');

    await loser.page.goto(`/m/${id}/replay?shot=3`);
    await loser.page.getByText('Shot 3 of').waitFor();
    await control(loser.page, 'Try it yourself').waitFor();
    await control(loser.page, 'Back').click();

    // Two taps at once make one match, in which the other side breaks.
    await control(loser.page, 'Rematch').waitFor();
    await Promise.all(phones.map(({ page }) => page.getByRole('button', { name: /rematch/i }).click()));
    await Promise.all(phones.map(({ page }) => settled(page, 0)));
    await ben.page.getByText('Your break').waitFor();
    expect(asha.page.url()).toBe(ben.page.url());
    expect([...asha.problems, ...ben.problems]).toEqual([]);
  });

  test('four phones play a doubles board in the teams that the host sets, each from its own side', async () => {
    const { server, browser } = venue;
    const host = await newDevice(browser, server.url, 'smallPhone');
    const { id, link } = await invite(host.page, 'Asha', async () => {
      await host.page.getByRole('radio', { name: 'Doubles' }).check();
      await host.page.getByRole('radio', { name: 'One board' }).check();
    });
    const guests = [];
    for (const name of ['Ben', 'Chitra', 'Dev']) {
      const guest = await deviceOf(browser, await signUp(server.url, name), 'smallPhone');
      await guest.page.goto(link);
      await guest.page.getByText(phrase(`You will play as ${name}`)).waitFor();
      await control(guest.page, 'Join the match').click();
      await guest.page.getByRole('heading', { name: 'Players' }).waitFor();
      guests.push(guest);
    }
    const [ben, chitra, dev] = guests;
    await ben.page.getByText(phrase('Asha is setting the teams')).waitFor();
    await host.page.getByRole('group', { name: 'Your partner' }).getByLabel('Ben').check();
    await host.page.getByRole('group', { name: 'Who breaks' }).getByLabel('Dev').check();
    await expectAccessible(host.page);
    await control(host.page, 'Start the match').click();

    const phones = [dev, host, chitra, ben];
    const starts = await Promise.all(phones.map(({ page }) => settled(page, 0)));
    expect(starts.map(({ view }) => view)).toEqual([0, 1, 2, 3]);
    const asha = await playerOn(host, server.url);
    let { state, players } = await viewOf(asha, id);
    expect(players.map((player) => player?.name)).toEqual(['Dev', 'Asha', 'Chitra', 'Ben']);

    while (!state.result) {
      // Each seat has a turn before anyone runs away with the board.
      const action: Action =
        state.seq < 4 ? { type: 'shot', seat: state.turn, ...MISS } : chooseAction(state, 'master', 1);
      const shown = await Promise.all(phones.map(({ page }) => settled(page, state.seq)));
      expect(shown.map(({ hash }) => hash)).toEqual(phones.map(() => hashMatch(state)));
      await playAction(phones[state.turn].page, action);
      state = stepFrom(state, action)?.after ?? state;
    }
    await Promise.all(phones.map(({ page }) => skipToResult(page)));
    expect((await viewOf(asha, id)).state).toEqual(state);
    const winners = await Promise.all(phones.map(({ page }) => page.getByText('You win!').isVisible()));
    expect(winners).toEqual([0, 1, 0, 1].map((team) => team === state.result?.winner));
    expect(server.logs.join()).not.toContain('different hash');
    expect(phones.flatMap(({ problems }) => problems)).toEqual([]);
  });
});
