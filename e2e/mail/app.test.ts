import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../api/core/clock.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { codeIn, linksIn } from '../../harness/mail-server.ts';
import { control, deviceOf, newDevice, phrase, playerOn } from '../../harness/online.ts';
import { shoot, signUp } from '../../harness/players.ts';
import { expectAccessible, useBrowser } from '../../harness/venue.ts';
import { meet, newAddress, newReader, takeMail, useMailWorld } from './testing/mail.ts';

const world = useMailWorld();

async function askForCode(page: Page, address: string): Promise<string> {
  await page.getByLabel('Email address').fill(address);
  await control(page, 'Send me a code').click();
  await page.getByLabel('Code from the email').waitFor();
  return codeIn((await takeMail(world, address))[0]);
}

describe.skipIf(!chromiumPath)('in the app', () => {
  const venue = useBrowser();

  test('a browser with no push is offered mail, whose links seat the player and stop it', async () => {
    const [ben, address] = [await signUp(world.server.url, 'Ben'), newAddress()];
    const { id, asha } = await meet(ben);
    await shoot(asha, id);
    await shoot(ben, id);
    const { page, context } = await deviceOf(venue.browser, ben, 'smallPhone');
    await context.addInitScript('delete window.PushManager');
    await page.goto(`/m/${id}`);
    await control(page, 'Email me my turns').click();
    const code = await askForCode(page, address);
    await page.reload();
    await control(page, 'Email me my turns').click();
    await page.getByLabel('Code from the email').fill(code);
    await expectAccessible(page);
    await control(page, 'Confirm').click();
    await control(page, 'Email me my turns').waitFor({ state: 'detached' });
    await page.goto('/settings');
    await page.getByText(phrase(`Your address is ${address}`)).waitFor();

    await shoot(asha, id);
    const [mail] = await takeMail(world, address, 3 * MINUTE);
    const other = (await newDevice(venue.browser, ben.url)).page;
    await other.goto(linksIn(mail)[0].href);
    await control(other, 'I am Ben').click();
    await other.waitForURL(`**/m/${id}`);
    await other.goto(/^http.*unsubscribe.*$/m.exec(mail.text ?? '')?.[0] ?? '');
    await control(other, 'Stop these emails').click();
    await other.getByText('You will get no more emails').waitFor();
    expect((await ben.get('/api/me')).body.email).toBe('off');
    await page.reload();
    await page.getByText('A link in your email was used').waitFor();
  });

  test('"I already play" takes an address, and Home tells of one that is refused', async () => {
    const ben = await newReader(world);
    const device = await newDevice(venue.browser, ben.url);
    const { page } = device;
    await page.goto('/link');
    await page.getByLabel('Email address').fill('ben@inbox');
    await control(page, 'Send me a code').click();
    await page.getByText('Type one whole email address').waitFor();
    const code = await askForCode(page, ben.address);
    await page.getByLabel('Code from the email').fill(code);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await page.waitForURL('/');
    expect((await playerOn(device, ben.url)).id).toBe(ben.id);

    world.smtp.react = () => '550 5.1.1 Unknown';
    const { id, asha } = await meet(ben);
    await shoot(asha, id);
    await takeMail(world, ben.address, MINUTE);
    await page.reload();
    await control(page, 'Check the address').click();
    await control(page, 'Send me a code').click();
    await page.getByText(phrase(`Email to ${ben.address} was refused`)).waitFor();
  });
});
