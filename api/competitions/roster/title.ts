// With no header and no numbers, telling a title from the first name.
import { alike } from '../labels.ts';
import { couldBeName, isMost, partnersIn } from './cells.ts';
import { fault } from './faults.ts';
import { hasTitleWord, mayHaveTitleWord } from './headings.ts';
import { filled, ROWS_THAT_SHOW_A_PATTERN, type Row, textOf } from './rows.ts';

/** What is known of the competition that a list is for. */
export type Occasion = { name: string; inPairs: boolean };

const WORDS_IN_A_LONG_TITLE = 3;
/** Capitals, a chat's bold, digits, emoji and punctuation. */
const STYLES = [/^\P{Ll}*\p{Lu}{4}\P{Ll}*$/u, /^[*_#]/, /\p{N}/u, /\p{So}/u, /[!?()]| [-–—] /];

const leadOf = (row: Row): string => filled(row)[0];
const wordsIn = (text: string): number => text.split(' ').length;
const hasGapAfter = (rows: Row[], index: number): boolean => rows[index + 1]?.line > rows[index].line + 1;

function standsOut(text: string, others: string[]): boolean {
  const isLongest = wordsIn(text) >= WORDS_IN_A_LONG_TITLE && others.every((each) => wordsIn(each) < wordsIn(text));
  return isLongest || STYLES.some((style) => style.test(text) && !others.some((each) => style.test(each)));
}

/** A member's row may show any one sign by chance, so one alone is a doubt, and it takes two to leave a line out. */
function judgeFirst(rows: Row[], { name, inPairs }: Occasion): 'title' | 'doubt' | 'name' {
  const [row, ...below] = rows;
  const text = leadOf(row);
  if (hasTitleWord(text) || alike.compare(text, name) === 0) return 'title';
  if (filled(row).length > 1) return 'name';
  const column = row.cells.indexOf(text);
  const isOutsideNames = isMost(below, (each) => filled(each).length > 1 && !couldBeName(each.cells[column] ?? ''));
  if (isOutsideNames) return 'title';

  const partsOf = (each: Row): number => (inPairs ? filled(each).flatMap(partnersIn) : filled(each)).length;
  const isSetApart = hasGapAfter(rows, 0) && !below.some((_, index) => hasGapAfter(below, index));
  const isNarrow = partsOf(row) === 1 && below.every((each) => partsOf(each) > 1);
  const hasPattern = below.length >= ROWS_THAT_SHOW_A_PATTERN || (isSetApart && isNarrow);
  // A spreadsheet writes a member's empty cells, and someone who is alone in doubles has no second name.
  if (hasPattern && isNarrow && !inPairs && row.cells.length === 1) return 'title';
  const signs = [hasPattern && isSetApart, hasPattern && isNarrow, mayHaveTitleWord(text)].filter(Boolean).length;
  if (signs === 0) return 'name';
  return signs > 1 || standsOut(text, below.map(leadOf)) ? 'title' : 'doubt';
}

export function belowTitle(rows: Row[], occasion: Occasion): Row[] {
  // Members can be called "Club member 1", and a form's rows all begin with a time.
  if (rows.every((row) => hasTitleWord(leadOf(row)))) return rows;
  for (const [index, row] of rows.slice(0, -1).entries()) {
    const verdict = judgeFirst(rows.slice(index), occasion);
    if (verdict === 'title') continue;
    if (verdict === 'doubt' || hasTitleWord(leadOf(rows[index + 1])))
      throw fault('titleOrName', { line: row.line, text: textOf(row) });
    return rows.slice(index);
  }
  return rows.slice(-1);
}
