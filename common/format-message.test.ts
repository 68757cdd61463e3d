import { expect, test } from 'vitest';
import { formatMessage } from './format-message.ts';

test("a count takes its language's plural, and the digits 0 to 9", () => {
  const source = '{count, plural, one {one} two {two} few {few: #} other {other: #}}';
  expect([1, 2, 3].map((count) => formatMessage(source, 'ar', { count }))).toEqual(['one', 'two', 'few: 3']);
  expect(formatMessage(source, 'bn', { count: 25 })).toBe('other: 25');
  expect(formatMessage(source, 'en', { count: 2 })).toBe('other: 2');
});

test('a value that looks like a message stays text', () => {
  expect(formatMessage('{name} joined', 'en', { name: "{x} '<b>#" })).toBe("{x} '<b># joined");
});
