import { describe, expect, test } from 'vitest';
import { englishOf, languages, PARTS, translationOf } from './catalogue.ts';
import { faultsIn } from './faults.ts';

describe.each(PARTS)('%s', (part) => {
  test.each(languages())('has every message and placeholder in %s', async (language) => {
    const english = await englishOf(part);
    expect(Object.keys(english).length).toBeGreaterThan(20);
    expect(faultsIn(translationOf(part, language), english, language)).toEqual([]);
  });
});

describe('a translation', () => {
  const english = {
    potted: '{who, select, you {You} other {{name}}} potted {coins, plural, one {# coin} other {# coins}}.',
  };
  const who = '{who, select, you {a} other {{name}}}';

  test.each([
    [{}, `potted is missing: ${english.potted}`],
    [{ potted: ' ' }, 'potted is empty'],
    [{ potted: `${who} {coins` }, expect.stringContaining('potted is not an ICU message')],
    [{ potted: who }, 'potted lacks {coins}'],
    [{ potted: '{who, select, other {{name}}} {coins}' }, 'potted lacks {who, select, you}'],
    [{ potted: `${who} {coins} {coin}` }, 'potted has {coin}, which English lacks'],
    [
      { potted: `${who} {coins, plural, one {a} two {b} many {c} other {d}}` },
      'potted lacks the plural "few" of {coins}',
    ],
    [{ potted: `${who} {coins}`, old: 'a' }, 'old is no longer a message'],
  ])('%j is at fault', (translation, fault) => {
    expect(faultsIn(translation, english, 'ar')).toEqual([fault]);
  });

  test('may count in its own way', () => {
    expect(faultsIn({ potted: `{coins, number} ${who}` }, english, 'hi')).toEqual([]);
  });
});
