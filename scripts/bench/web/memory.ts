import type { Browser } from 'playwright-core';
import { openDevice, setPreferences } from '../../../harness/browser.ts';
import { passFrames } from '../../../harness/canvas.ts';
import { boardOf, myTurn, settled } from '../../../harness/table.ts';
import type { Site } from './site.ts';

export type Footprint = { shots: number; heapBytes: number; nodes: number; listeners: number };

const SAMPLE_EVERY = 100;
/** Enough of each shot to draw it and sound it, before it is skipped. */
const FRAMES_WATCHED = 4;

/**
 * Plays one long pass-and-play match, and weighs the page after a collection every hundred shots.
 * It then undoes all but the first hundred and weighs it again, which tells a leak from the match's own history.
 */
export async function measureMemory(browser: Browser, site: Site, shots: number): Promise<Footprint[]> {
  const { context, page, problems } = await openDevice(browser);
  await setPreferences(context, { hintSeen: true });
  await page.goto(`${site.url}/pass`);
  await myTurn(page);
  await boardOf(page).focus();
  const devtools = await context.newCDPSession(page);
  const samples: Footprint[] = [];
  const sample = async (played: number): Promise<void> => {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
    samples.push({ shots: played, heapBytes: usedSize, nodes, listeners: jsEventListeners });
  };
  for (let played = 1; played <= shots; played++) {
    // Half power, nearly straight: it stirs the coins and seldom pockets one, so the match lasts.
    for (const key of [played % 3 ? 'a' : 'd', 'Space']) await page.keyboard.press(key);
    await passFrames(page, FRAMES_WATCHED);
    await settled(page, played);
    if (played % SAMPLE_EVERY === 0 || played === shots) await sample(played);
  }
  for (let left = shots; left >= SAMPLE_EVERY; left--) await page.locator('[aria-label="Undo"]').dispatchEvent('click');
  await settled(page, SAMPLE_EVERY - 1);
  // Until another shot is played, the history is kept for Redo.
  await boardOf(page).focus();
  for (const key of ['a', 'Space']) await page.keyboard.press(key);
  await settled(page, SAMPLE_EVERY);
  await sample(SAMPLE_EVERY);
  await context.close();
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return samples;
}
