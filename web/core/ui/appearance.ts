import { effect } from '@preact/signals';
import { preferences, THEMES } from '../storage/preferences.ts';

/** Keeps the page's tokens, and the browser's own bar, in the chosen style and theme. */
export function followAppearance(hostTheme: string | null): void {
  const root = document.documentElement;
  const tintBrowserBar = (): void =>
    document.querySelector('meta[name="theme-color"]')?.setAttribute('content', getComputedStyle(root).backgroundColor);
  effect(() => {
    root.dataset.style = preferences.style.value;
    root.dataset.theme = THEMES.find((theme) => theme === hostTheme) ?? preferences.theme.value;
    tintBrowserBar();
  });
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', tintBrowserBar);
}

export function prefersCalm(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
