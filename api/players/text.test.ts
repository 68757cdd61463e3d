import { expect, test } from 'vitest';
import { nameSchema } from './schemas.ts';

test.for([
  ['one letter', 'A'],
  ['24 letters', 'x'.repeat(24)],
  ['Devanagari', 'आशा'],
  ['Arabic', 'عائشة'],
  ['Persian with a non-joiner', 'علی\u200cرضا'],
  ['Chinese', '小明'],
  ['24 emoji of seven code points each', '👨‍👩‍👧‍👦'.repeat(24)],
  ['markup, which is only text', '<b>"Ben" & co</b>'],
  ['a letter under 200 marks', `x${'\u0316'.repeat(200)}`],
])('a name may be %s', ([, name]) => {
  expect(nameSchema.parse(name)).toBe(name);
});

test.for([
  ['  Asha \t\n Rao ', 'Asha Rao'],
  ['Zoe\u0308', 'Zoë'],
  ['\u202eAsha\u2069', 'Asha'],
])('%j is tidied to %j', ([typed, name]) => {
  expect(nameSchema.parse(typed)).toBe(name);
});

test.for([
  ['empty', ''],
  ['spaces', ' \u00a0\u3000'],
  ['zero-width characters', '\u200b\u200d\u2060'],
  ['blank letters', '\u3164\u2800'],
  ['marks alone', '\u0301\u0301'],
  ['25 letters', 'x'.repeat(25)],
  ['a letter under 500 marks', `x${'\u0316'.repeat(500)}`],
])('a name may not be %s', ([, name]) => {
  expect(nameSchema.safeParse(name).error.issues).toMatchObject([{ message: 'must be 1 to 24 visible characters' }]);
});

test.for(['A\0sha', 'Asha\u001b[2J', 'half\ud83d'])('%j is refused for what cannot be shown or stored', (name) => {
  expect(nameSchema.safeParse(name).error.issues).toMatchObject([{ message: 'must not contain control characters' }]);
});
