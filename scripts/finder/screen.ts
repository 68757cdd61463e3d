// What a person reads on a device. It takes only words that are on show, and none of the app's own state.
import type { Page } from 'playwright-core';

/** Where each part is. A part that is not on the screen is an empty list. */
const PARTS = {
  all: 'body',
  turn: '.status-turn',
  times: '.turn-time:not(.stale)',
  ending: '.result-banner, .state:not(.loading)',
  rows: '.match-row:not(.quiet) > a:first-child',
  daily: 'a[href="/daily"]',
  sheet: '.messages-log',
  said: '.messages-log .messages-list > .messages-row p',
  unsent: '.messages-unsent',
  draft: '.messages-field input',
  call: 'button[aria-label="Call"]',
  loading: '.state.loading',
};

export type Screen = Record<keyof typeof PARTS, string[]> & {
  path: string;
  /** Where each of `rows` leads. */
  links: string[];
};

/** It presses Skip first, as someone would who wants to see where things stand. */
export async function readScreen(page: Page): Promise<Screen> {
  const read = await page.evaluate((parts) => {
    document.querySelector<HTMLElement>('.status-skip')?.click();
    // A row far down a list has no words until it is scrolled to.
    for (const row of document.querySelectorAll<HTMLElement>(parts.rows)) row.style.contentVisibility = 'visible';
    const texts = Object.entries(parts).map(([part, selector]) => [
      part,
      [...document.querySelectorAll<HTMLElement>(selector)]
        .filter((element) => element.checkVisibility({ visibilityProperty: true }))
        // biome-ignore lint/performance/useDomNodeTextContent: only what is laid out can be read
        .map((element) => (element instanceof HTMLInputElement ? element.value : element.innerText))
        .map((text) =>
          text
            .replace(/[\u2068\u2069]/g, '')
            .replace(/\s+/g, ' ')
            .trim(),
        ),
    ]);
    const links = [...document.querySelectorAll(parts.rows)].map((row) => row.getAttribute('href'));
    return { ...Object.fromEntries(texts), links, path: location.pathname };
  }, PARTS);
  return read as Screen;
}
