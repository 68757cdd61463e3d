// Whether a person could see, read and tap every control of a screen.
import type { Page } from 'playwright-core';

/** The two tightest ways that people hold a phone. */
function tightFits(language: string) {
  // A Tamil word at twice the size can be wider than the screen.
  const fontSize = language === 'en' ? '200%' : '100%';
  return [
    { name: '568 × 320', viewport: { width: 568, height: 320 }, fontSize: '100%' },
    { name: `320 px at ${fontSize}`, viewport: { width: 320, height: 568 }, fontSize },
  ];
}

/** Runs in the page. */
function findFaults(): string[] {
  const CONTROLS = 'button, a, summary, label, input, select, textarea';
  const USERS_WORDS = '.name, .visually-hidden';
  const SLACK = 1.5;
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest('.visually-hidden, [inert]') &&
    element.getBoundingClientRect().width > 2;
  const ancestorsOf = (element: Element): Element[] =>
    element.parentElement ? [element.parentElement, ...ancestorsOf(element.parentElement)] : [];

  /** As far as a finger could: a script can also scroll what is merely clipped. */
  function scrollTo(control: Element): void {
    control.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    for (const box of ancestorsOf(control)) {
      const { overflowX, overflowY } = getComputedStyle(box);
      if (overflowX === 'hidden') box.scrollLeft = 0;
      if (overflowY === 'hidden') box.scrollTop = 0;
    }
  }

  function coverOf(control: Element): string | null {
    const [{ left, top, width, height }] = control.getClientRects();
    if (left < -SLACK || left + width > innerWidth + SLACK) return 'is off the side of the screen';
    const spots =
      height > innerHeight / 2
        ? [[0.5, 0.5]]
        : [
            [0.5, 0.5],
            [0.5, 0.15],
            [0.5, 0.85],
            [0.15, 0.5],
            [0.85, 0.5],
          ];
    for (const [across, down] of spots) {
      const hit = document.elementFromPoint(left + width * across, top + height * down);
      if (!hit) return 'is off the screen';
      // Some controls hand their presses to the element around them.
      const own = getComputedStyle(control).pointerEvents === 'none' ? control.parentElement : control;
      if (!(control.closest('label') ?? own)?.contains(hit)) return `is covered by ${hit.localName}.${hit.classList}`;
    }
    return null;
  }

  function cutIn(control: Element): string | null {
    const texts = document.createTreeWalker(control, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const holder = text.parentElement as Element;
      if (holder.closest(USERS_WORDS) || !isShown(holder)) continue;
      // A name within a sentence may be of any length.
      const ours = (text.textContent ?? '').replace(/\u2068.*?\u2069/g, (name) => ' '.repeat(name.length));
      const frames = [holder, ...ancestorsOf(holder)].filter(
        (box) => box === control || getComputedStyle(box).overflowX !== 'visible',
      );
      for (const { 0: word, index } of ours.matchAll(/[\p{L}\p{M}\d]+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, second] = range.getClientRects();
        if (second && second.top > first.top) return `breaks “${word}” in two`;
        const isOutside = (frame: Element): boolean => {
          const { left, right } = frame.getBoundingClientRect();
          return first.left < left - SLACK || first.right > right + SLACK;
        };
        if (first && frames.some(isOutside)) return `cuts “${word}”`;
      }
    }
    return null;
  }

  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const surface = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.body;
  const faults = [...surface.querySelectorAll(CONTROLS)].filter(isShown).flatMap((control) => {
    scrollTo(control);
    const fault = coverOf(control) ?? cutIn(control);
    return fault ? `“${control.ariaLabel ?? control.textContent}” ${fault}` : [];
  });
  for (const words of [...surface.querySelectorAll('h1, h2, h3, p')].filter(isShown)) {
    const fault = cutIn(words);
    // A title may end in an ellipsis.
    if (fault?.startsWith('breaks')) faults.push(`“${words.textContent}” ${fault}`);
  }
  for (const name of surface.querySelectorAll('.name')) {
    const isShort = (name.textContent ?? '').length <= 'Computer'.length;
    if (isShort && isShown(name) && name.scrollWidth > name.clientWidth) faults.push(`“${name.textContent}” is cut`);
  }
  // A drag on a table is a shot, so at the usual size of text it must need no scrolling.
  const table = document.querySelector('main.table');
  const scrolls = table && table.scrollHeight > table.clientHeight + SLACK;
  if (scrolls && getComputedStyle(document.documentElement).fontSize === '16px') faults.push('the table scrolls');
  return faults;
}

/** Each covered or cut control of the page as it stands, in both tight fits. With SHOTS set, pictures go to that folder. */
export async function fitFaults(page: Page, screen: string, language = 'en'): Promise<string[]> {
  const faults: string[] = [];
  for (const { name, viewport, fontSize } of tightFits(language)) {
    await page.setViewportSize(viewport);
    await page.evaluate(async (size) => {
      document.documentElement.style.fontSize = size;
      await new Promise(requestAnimationFrame);
    }, fontSize);
    if (process.env.SHOTS) {
      const path = `${process.env.SHOTS}/${screen.replace(/\W+/g, '-')}-${viewport.width}.png`;
      await page.screenshot({ path, fullPage: true, animations: 'disabled' });
    }
    const sideways = await page.evaluate((width) => document.documentElement.scrollWidth > width, viewport.width);
    const found = [...(await page.evaluate(findFaults)), ...(sideways ? ['the page scrolls sideways'] : [])];
    faults.push(...found.map((fault) => `${screen}, ${name}: ${fault}`));
  }
  return faults;
}
