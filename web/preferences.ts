import type { Signal } from '@preact/signals';
import { oneOf } from './storage/revive.ts';
import { storedSignal } from './storage/store.ts';

export const STYLES = ['royal', 'midnight', 'emerald'] as const;
export const THEMES = ['system', 'light', 'dark'] as const;
export const GUIDES = ['off', 'short', 'full'] as const;

export type Style = (typeof STYLES)[number];
export type Theme = (typeof THEMES)[number];
export type Guide = (typeof GUIDES)[number];

function choice<T>(name: string, allowed: readonly T[], initial: T): Signal<T> {
  return storedSignal({
    key: `preference:${name}`,
    version: 1,
    revive: (value) => oneOf(allowed, value) ?? initial,
  });
}

function flag(name: string, initial: boolean): Signal<boolean> {
  return choice(name, [true, false], initial);
}

/** This device's settings. Setting a signal's value saves it. */
export const preferences = {
  style: choice<Style>('style', STYLES, 'royal'),
  theme: choice<Theme>('theme', THEMES, 'system'),
  sound: flag('sound', true),
  vibration: flag('vibration', true),
  guide: choice<Guide>('guide', GUIDES, 'full'),
  /** Whether sliders and number fields for a shot are shown. */
  precision: flag('precision', false),
  /** Whether a shared device turns the board to face each shooter. */
  turnBoard: flag('turnBoard', true),
  hintSeen: flag('hintSeen', false),
};
