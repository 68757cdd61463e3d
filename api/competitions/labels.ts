import { type Entrant, nameOf } from './competition.ts';

/** Names that differ only in case or accents are taken for one another. */
export const alike = new Intl.Collator('en', { sensitivity: 'base' });

/** By entrant: their name, numbered if another entrant has it too. Changing the seeds does not change the numbers. */
export function labelsOf(entrants: Entrant[]): Map<string, string> {
  const named = entrants.map((each) => ({ id: each.id, name: nameOf(each), since: each.members[0].since }));
  const sorted = named.sort((a, b) => alike.compare(a.name, b.name) || a.since - b.since || (a.id < b.id ? -1 : 1));
  const isNamesake = (index: number, other: number): boolean =>
    other in sorted && alike.compare(sorted[index].name, sorted[other].name) === 0;
  const labels = new Map<string, string>();
  let number = 0;
  for (const [index, { id, name }] of sorted.entries()) {
    if (!isNamesake(index, index - 1)) number = 0;
    let label = name;
    if (name && (number > 0 || isNamesake(index, index + 1))) {
      // Someone may have typed a number into their own name.
      do label = `${name} (${++number})`;
      while (named.some((other) => alike.compare(other.name, label) === 0));
    }
    labels.set(id, label);
  }
  return labels;
}
