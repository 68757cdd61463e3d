import { effect } from '@preact/signals';
import { preferences } from '../storage/preferences.ts';

/** Keeps the page's tokens, and the browser's own bar, in the chosen style and theme. */
export function followAppearance(): void {
  const root = document.documentElement;
  const tintBrowserBar = (): void =>
    document.querySelector('meta[name="theme-color"]')?.setAttribute('content', getComputedStyle(root).backgroundColor);
  effect(() => {
    root.dataset.style = preferences.style.value;
    root.dataset.theme = preferences.theme.value;
    tintBrowserBar();
  });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', tintBrowserBar);
}

export function prefersCalm(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
