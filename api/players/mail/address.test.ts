import { expect, test } from 'vitest';
import { readAddress } from './address.ts';

test.each([
  [' Asha@Example.COM\n', 'asha@example.com'],
  ['\u200fasha@example.com\u202c', 'asha@example.com'],
  ['Asha Rao <asha@example.com>', 'asha@example.com'],
  ['mailto:asha@example.com', 'asha@example.com'],
  ['ａｓｈａ＠example.com', 'asha@example.com'],
  ["o'neil+carrom@mail.example.org", "o'neil+carrom@mail.example.org"],
  ['asha@उदाहरण.भारत', 'asha@xn--p1b6ci4b4b3a.xn--h2brj9c'],
])('%j is read as %s', (typed, address) => expect(readAddress(typed)).toBe(address));

test.each([
  'asha',
  'asha@example',
  'asha@127.0.0.1',
  'asha..rao@example.com',
  'a@example.com, b@example.com',
  'a@example.com <b@example.com>',
  'a@example.com\r\nBcc: b@example.com',
  `${'a'.repeat(250)}@example.com`,
])('%j is not one address', (typed) => expect(readAddress(typed)).toBeNull());
