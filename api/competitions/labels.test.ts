import { expect, test } from 'vitest';
import { labelsOf } from './labels.ts';

test.for([
  ['Asha, Ben', 'Asha, Ben'],
  ['Asha, Ben, Asha', 'Asha (1), Ben, Asha (2)'],
  ['José, jose, JOSE', 'José (1), jose (2), JOSE (3)'],
  ['Asha, Asha, Asha (2)', 'Asha (1), Asha (3), Asha (2)'],
  ['राम, रीमा', 'राम, रीमा'],
])('%s are shown as %s, whatever their seeds', ([names, shown]) => {
  const entrants = names.split(', ').map((name, since) => ({ id: `p${since}`, members: [{ name, since }] }));
  for (const bySeed of [entrants, [...entrants].reverse()]) {
    const labels = labelsOf(bySeed);
    expect(entrants.map(({ id }) => labels.get(id)).join(', ')).toBe(shown);
  }
});
