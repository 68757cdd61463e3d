// Three people and a moderator use the example host app, each on a small phone.
import assert from 'node:assert/strict';
import type { Browser, Frame, Page } from 'playwright-core';
import { closeDevices, openDevice } from '../../../harness/browser.ts';
import { myTurn, playShot, settled } from '../../../harness/table.ts';

const sees = (page: Page | Frame, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();
const press = (page: Page | Frame, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name }).last().click();
const boardIn = async (page: Page): Promise<Frame> =>
  (await (await page.waitForSelector('iframe')).contentFrame()) as Frame;

export async function useHostApp(browser: Browser, hostOrigin: string): Promise<void> {
  async function visit(path: string): Promise<Page> {
    const { page } = await openDevice(browser);
    await page.goto(hostOrigin + path);
    return page;
  }
  const [asha, ben] = [await visit('/chat/asha'), await visit('/chat/ben')];
  const [ashasBoard, bensBoard] = [await boardIn(asha), await boardIn(ben)];
  await sees(asha, 'Your move.');
  await myTurn(ashasBoard);
  await playShot(ashasBoard, { placement: 0, angle: 180_000, power: 1500 }, 'precision');
  assert.equal((await settled(ashasBoard, 1)).hash, (await settled(bensBoard, 1)).hash);
  await sees(ben, 'Your move.');
  await sees(ben, /Your turn: Asha .*\(Family\)/);

  await ben.getByLabel('Full size').check();
  await bensBoard.waitForFunction('innerHeight > 540');
  await press(bensBoard, 'Menu');
  await press(bensBoard, 'Resign');
  await press(bensBoard, 'Resign');
  await sees(asha, 'You won!');

  await asha.reload();
  await sees(asha, 'Asha: 1 won, 0 waiting.');
  await press(asha, 'Ask who wants a game');
  await sees(asha, 'Asha: 1 won, 1 waiting.');
  const carla = await visit('/chat/carla');
  await press(carla, 'Join Club: Asha v anyone');
  await sees(carla, 'Waiting.');

  const moderator = await visit('/');
  await sees(moderator, 'Club: Asha v Carla Fernández de la Cr (playing)');
  const record = await moderator
    .getByRole('listitem')
    .filter({ hasText: 'Family' })
    .getByRole('link')
    .getAttribute('href');
  assert.equal((await (await fetch(hostOrigin + record)).json()).actions.length, 2);
  await moderator.getByRole('listitem').filter({ hasText: 'Club' }).getByRole('button', { name: 'Void' }).click();
  await sees(moderator, /Club: .* \(void\)/);
  await sees(carla, 'Game over.');
  await sees(await boardIn(carla), 'This match was voided');
  assert.deepEqual(await closeDevices(browser), []);
}
