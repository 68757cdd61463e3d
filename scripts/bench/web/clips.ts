// npm run bench:clips: from the tap to a clip that can be sent, against the clip's length, with the page's CPU slowed fourfold.
import { launchBrowser, openDevice } from '../../../harness/browser.ts';
import { headlessShell } from '../../../harness/programs.ts';
import { chooseAction, createMatch, makeRecord, takeStep } from '../../../shared-sim/internal.ts';
import { serveApp } from './site.ts';

const SHOTS = 6;

const created = createMatch({ rules: 'boards', seed: 1, table: 'standard' });
if (!created.ok) throw new Error(created.message);
let { match } = created;
const actions = Array.from({ length: SHOTS }, () => {
  const taken = takeStep(match, chooseAction(match, 'medium', match.seq));
  if (!taken.ok) throw new Error(taken.message);
  match = taken.step.after;
  return taken.step.action;
});
const buffer = Buffer.from(JSON.stringify(makeRecord(match.setup, actions)));

const site = await serveApp();
const browser = await launchBrowser([], headlessShell());
const { context, page } = await openDevice(browser);
await page.goto(`${site.url}/replay`);
await page.locator('input[type=file]').setInputFiles({ name: 'match.json', mimeType: 'application/json', buffer });
await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

for (let shot = 1; shot <= SHOTS; shot++) {
  await page.getByRole('button', { name: 'Next shot', exact: true }).click();
  const send = page.getByRole('button', { name: 'Send this shot' });
  const { seconds, length } = await send.evaluate(async (button: HTMLElement) => {
    const startedAt = performance.now();
    button.click();
    while (!document.querySelector('video')?.duration) await new Promise((resolve) => setTimeout(resolve, 20));
    return { seconds: (performance.now() - startedAt) / 1000, length: document.querySelector('video')?.duration ?? 0 };
  });
  console.log(
    `Shot ${shot}: ${seconds.toFixed(1)} s to make ${length.toFixed(1)} s, a ratio of ${(seconds / length).toFixed(2)}`,
  );
  await page.getByRole('button', { name: 'Close' }).click();
}
await browser.close();
await site.close();
