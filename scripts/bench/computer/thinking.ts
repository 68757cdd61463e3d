// How long a choice takes, in milliseconds.
import type { CDPSession } from 'playwright-core';
import { launchBrowser } from '../../../harness/browser.ts';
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

/** Time on the clock, which a busy machine stretches. */
export async function slowedChromiumStopwatch(slowdown: number): Promise<Stopwatch> {
  const { devTools, ...stopwatch } = await openChromium();
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  return stopwatch;
}

/** The CPU time of the page's thread, at full speed. */
export async function chromiumStopwatch(): Promise<Stopwatch> {
  const { devTools, time, close } = await openChromium();
  await devTools.send('Performance.enable');
  const threadTime = async (): Promise<number> => {
    const { metrics } = await devTools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  };
  return {
    async time(match, level) {
      const before = await threadTime();
      await time(match, level);
      return (await threadTime()) - before;
    },
    close,
  };
}

/** The computer runs on the page's own thread, since Chromium's throttling does not reach workers. */
async function openChromium(): Promise<Stopwatch & { devTools: CDPSession }> {
  const content = await bundleComputer();
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.addScriptTag({ content });
  return {
    devTools: await page.context().newCDPSession(page),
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
