import { expect, test } from 'vitest';
import { isolate, tame } from './isolate.ts';

test.each(['Asha', 'فاطمة', 'श्रीलक्ष्मी', 'Nguyễn'.normalize('NFD'), '👩🏽‍🚀', '<b>Ben</b>'])(
  '%s is left as it is',
  (name) => {
    expect(tame(name)).toBe(name);
  },
);

test('a name cannot end its own isolate or turn the sentence round', () => {
  expect(isolate('a\u2069\u202eb\u2029c')).toBe('\u2068ab c\u2069');
});

test('a tower of marks is cut down, even one held apart by invisible characters', () => {
  expect(tame(`Z${'\u0301'.repeat(200)}`)).toBe(`Z${'\u0301'.repeat(4)}`);
  expect(tame(`Z${'\u0301\u202e'.repeat(200)}`)).toBe(`Z${'\u0301'.repeat(4)}`);
});
