// axe cannot judge text on a gradient, or the edge of a control, so the colours are also checked here.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STYLES } from '../storage/preferences.ts';

const sheet = readFileSync(new URL('./tokens.css', import.meta.url), 'utf8');

function coloursIn(selector, theme) {
  const block = sheet.split(`${selector} {`)[1]?.split('}')[0] ?? '';
  const declared = block.matchAll(/--([\w-]+): (?:light-dark\()?#(\w{6})(?:, #(\w{6}))?/g);
  return Object.fromEntries([...declared].map(([, name, light, dark]) => [name, (theme === 'dark' && dark) || light]));
}

function luminance(hex) {
  const [red, green, blue] = hex.match(/../g).map((byte) => {
    const part = Number.parseInt(byte, 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one, other) {
  const [dark, light] = [one, other].map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

const GROUNDS = ['bg', 'surface', 'sunken'];
const PAIRS = [
  [4.5, ['text', 'muted', 'accent'], [...GROUNDS, 'accent-soft']],
  [4.5, ['good', 'warn', 'danger'], GROUNDS],
  ...['accent', 'good', 'warn', 'danger'].map((tone) => [4.5, [tone], [`${tone}-soft`]]),
  [4.5, ['on-accent'], ['accent']],
  [4.5, ['on-deep'], ['deep', 'deep-glow']],
  [3, ['gold'], ['deep', 'deep-glow']],
  [3, ['outline', 'focus'], GROUNDS],
];

test.each(STYLES.flatMap((style) => ['light', 'dark'].map((theme) => [style, theme])))(
  'every pair of colours in %s, %s, has the contrast that WCAG AA asks',
  (style, theme) => {
    const colours = { ...coloursIn(':root', theme), ...coloursIn(`:root[data-style="${style}"]`, theme) };
    const tooFaint = PAIRS.flatMap(([least, inks, grounds]) =>
      inks.flatMap((ink) =>
        grounds
          .filter((ground) => contrast(colours[ink], colours[ground]) < least)
          .map((ground) => `${ink} on ${ground}`),
      ),
    );
    expect(tooFaint).toEqual([]);
  },
);
