import { launchBrowser } from '../../../harness/browser.ts';
import { LEVELS } from '../../../shared-sim/computer/levels.ts';
import type { Match } from '../../../shared-sim/index.ts';
import { bundleComputer } from './bundle.ts';
import type * as Portable from './portable.ts';

declare const Computer: typeof Portable;

/**
 * Each choice's milliseconds, by level. The first, before any warming up, count too. The computer runs on the page's
 * own thread, since Chromium's throttling does not reach workers.
 */
export async function thinkingTimes(positions: Match[], slowdown: number): Promise<number[][]> {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.addScriptTag({ content: await bundleComputer() });
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  const times = LEVELS.map((): number[] => []);
  for (const match of positions) {
    for (const [index, level] of LEVELS.entries()) {
      const time = page.evaluate(
        (asked) => {
          const before = performance.now();
          Computer.choose(asked.match, asked.level);
          return performance.now() - before;
        },
        { match, level },
      );
      times[index].push(await time);
    }
  }
  await browser.close();
  return times;
}
