import type { Signal } from '@preact/signals';
import type { BoardStyle } from '../../../common/board/art/themes.ts';
import { oneOf } from './revive.ts';
import { storedSignal } from './store.ts';

export const STYLES = ['royal', 'midnight', 'emerald'] as const;
export const THEMES = ['system', 'light', 'dark'] as const;
export const GUIDES = ['off', 'short', 'full'] as const;

export type { BoardStyle };
export type Guide = (typeof GUIDES)[number];
type Theme = (typeof THEMES)[number];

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
  style: choice<BoardStyle>('style', STYLES, 'royal'),
  theme: choice<Theme>('theme', THEMES, 'system'),
  sound: flag('sound', true),
  vibration: flag('vibration', true),
  guide: choice<Guide>('guide', GUIDES, 'full'),
  /** Whether letting go of a pull leaves the shot lined up, for a dial and a Shoot button. */
  lineUp: flag('lineUp', false),
  /** Whether sliders and number fields for a shot are shown. */
  precision: flag('precision', false),
  /** Whether a shared device turns the board to face each shooter. */
  turnBoard: flag('turnBoard', true),
  hintSeen: flag('hintSeen', false),
};

/** A control's `onChange` for a preference. */
export function setter<T>(preference: Signal<T>): (value: T) => void {
  return (value) => {
    preference.value = value;
  };
}
