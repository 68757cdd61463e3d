import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from './package.ts';
import { parseSettings, SETTING_NAMES } from './settings.ts';

const read = (path) => readFileSync(packageFile(path), 'utf8');
const examples = [...read('.env.example').matchAll(/(Example:\n)?^# ([A-Z_]+)=(.*)$/gm)];
const settingsOf = (lines) => parseSettings(Object.fromEntries(lines.map(([, , name, value]) => [name, value])));

test('.env.example has every setting, once, and nothing else', () => {
  expect(examples.map(([, , name]) => name).sort()).toEqual([...SETTING_NAMES].sort());
});

test('its examples are valid, and its other values are the defaults', () => {
  expect(() => settingsOf(examples)).not.toThrow();
  expect(settingsOf(examples.filter(([, isExample]) => !isExample))).toEqual(parseSettings({}));
});

test('the manual names every setting', () => {
  expect(SETTING_NAMES.filter((name) => !read('docs/run/start.md').includes(`\`${name}\``))).toEqual([]);
});
