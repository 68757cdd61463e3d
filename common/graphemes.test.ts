import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphemesOf } from './graphemes.ts';

const segmenter = new Intl.Segmenter('en');

test('it cuts any text where the segmenter would, given the whole', () => {
  const parts = [
    'a',
    '\r\n',
    '🇮',
    '👨‍👩‍👧‍👦',
    '\u200d',
    '👍',
    '🏽',
    'क्षि',
    '्',
    'ஸ்',
    '각',
    '\u0316'.repeat(150),
    '\ud83d',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 300, size: 'max' }), (chosen) => {
      const text = chosen.join('');
      expect([...graphemesOf(text, segmenter)]).toEqual([...segmenter.segment(text)].map(({ segment }) => segment));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('ten times the text costs the segmenter about ten times the work', () => {
  function work(text) {
    let units = 0;
    function* segment(part) {
      for (const each of segmenter.segment(part)) {
        units += part.length;
        yield each;
      }
    }
    Array.from(graphemesOf(text, { segment }));
    return units;
  }
  const text = (size) => `x${'\u0316'.repeat(size)}${'a'.repeat(size)}`;
  expect(work(text(10_000)) / work(text(1000))).toBeLessThan(12);
});
