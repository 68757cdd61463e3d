import { afterAll, expect, test } from 'vitest';
import { speak } from './messages.ts';
import { momentOf } from './values.ts';
import { nameOfZone } from './zone.ts';

afterAll(() => speak('en', {}));

test.each(['hi', 'ta', 'bn', 'ar'])('times of day and time zones have no English in %s', (language) => {
  speak(language, {});
  const moments = Array.from({ length: 24 }, (_, hour) => momentOf(Date.UTC(2026, 0, 1, hour, 5)));
  const zones = ['Asia/Calcutta', 'America/New_York', 'Asia/Dubai', 'Europe/London', 'UTC'].map(nameOfZone);
  expect([...moments, ...zones].filter((words) => /[a-z]/i.test(words))).toEqual([]);
});

test('a zone that the browser does not know keeps its id', () => {
  expect(nameOfZone('Mars/Olympus')).toBe('Mars/Olympus');
});
