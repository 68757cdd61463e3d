// How long a choice takes, in milliseconds.
import { launchBrowser } from '../../../e2e/testing/browser.ts';
import type { Level, Match } from '../../../shared-sim/index.ts';
import { bundleComputer, loadComputer } from './bundle.ts';
import type * as Portable from './portable.ts';

export type Stopwatch = { time(match: Match, level: Level): Promise<number>; close(): Promise<void> };

declare const Computer: typeof Portable;

/** CPU time, so a busy machine adds little. */
export async function nodeStopwatch(): Promise<Stopwatch> {
  const { choose } = loadComputer(await bundleComputer());
  return {
    async time(match, level) {
      const before = process.cpuUsage();
      choose(match, level);
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1000;
    },
    async close() {},
  };
}

/** Time on the clock. It runs on the page's own thread, since Chromium's throttling does not reach workers. */
export async function chromiumStopwatch(slowdown: number): Promise<Stopwatch> {
  const content = await bundleComputer();
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.addScriptTag({ content });
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  return {
    time: (match, level) =>
      page.evaluate(
        (asked) => {
          const before = performance.now();
          Computer.choose(asked.match, asked.level);
          return performance.now() - before;
        },
        { match, level },
      ),
    close: () => browser.close(),
  };
}
