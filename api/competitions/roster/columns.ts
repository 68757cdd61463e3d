// Which rows of a list are members, and which cells of those are their names.
import { couldBeName, isMost, markerIn, withoutMarker } from './cells.ts';
import { fault } from './faults.ts';
import { type Heading, headingOf, isSection, isTotal } from './headings.ts';
import { filled, ROWS_THAT_SHOW_A_PATTERN, type Row, textOf } from './rows.ts';
import { belowTitle, type Occasion } from './title.ts';

/** For the name, and then any partner's: the columns that are joined to make it. */
export type Layout = { rows: Row[]; columns: number[][] };

/** A title may itself read as a header, as "Members" does, so the true one is looked for this far below. */
const ROWS_BELOW_A_TITLE = 3;
const ROWS_ABOVE_A_HEADER = 12;
const WORDS_IN_A_SENTENCE = 5;

function columnsUnder(header: Row): number[][] {
  const headings = header.cells.map(headingOf);
  const find = (...kinds: Heading[]): number[] =>
    kinds.flatMap((kind) => (headings.includes(kind) ? headings.indexOf(kind) : []));
  const [whole] = find('name', 'one', 'person');
  const [first, last] = [find('first'), find('last')];
  if (headings.indexOf('name') !== headings.lastIndexOf('name'))
    throw fault('whichColumn', { line: header.line, text: textOf(header) });
  const isInParts = !headings.includes('name') && first.length > 0;
  // "Name" beside "Surname" is a first name, and beside "First name" a surname.
  const name =
    isInParts || whole === undefined
      ? [...first, ...last]
      : first.length === last.length
        ? [whole]
        : [...first, whole, ...last];
  const partner = find('partner', 'two').slice(0, 1);
  return [name, partner.length > 0 ? partner : find('partnerFirst', 'partnerLast')];
}

/** Members can be called "Player 1", or have the role "Member", so most headings need the rest of their row to agree. */
function isHeaderAbove({ cells }: Row, next?: Row): boolean {
  const headings = cells.map(headingOf);
  const found = new Set(headings.filter(Boolean));
  if (found.has('name')) return true;
  if (cells.some((cell) => /@|\p{Nd}{5}/u.test(cell))) return false;
  if (found.has('one') || found.has('two')) {
    const stem = cells[headings.indexOf('one')]?.slice(0, 4);
    return found.has('two') && stem !== undefined && !next?.cells.some((cell) => cell.startsWith(stem));
  }
  if (cells.filter(Boolean).length === 1)
    return found.has('person') || found.has('partner') || cells.some((cell) => /^first.?name$/i.test(cell));
  if (found.size !== 1) return found.size > 1;
  if (found.has('other')) return !cells.some((cell) => /\p{Nd}/u.test(cell));
  return headings[cells.findIndex(couldBeName)] !== undefined;
}

function findHeader(rows: Row[]): number {
  const isHeader = (row: Row): boolean => isHeaderAbove(row, rows[rows.indexOf(row) + 1]);
  const top = rows.slice(0, ROWS_ABOVE_A_HEADER).findIndex(isHeader);
  if (top < 0 || filled(rows[top]).length > 1 || headingOf(filled(rows[top])[0]) === 'name') return top;
  return top + Math.max(0, rows.slice(top + 1, top + 1 + ROWS_BELOW_A_TITLE).findIndex(isHeader) + 1);
}

/** A comma that nobody put in quotation marks has split a cell. Under a lone heading, "Rao, Asha" can only be one name. */
function mendCommas(header: Row, row: Row): Row {
  if (!row.cells.slice(header.cells.length).some(Boolean)) return row;
  if (header.cells.length > 1 || filled(row).filter(couldBeName).length > 2)
    throw fault('extraCells', { line: row.line });
  return { line: row.line, cells: [row.cells.filter((cell, index) => index === 0 || couldBeName(cell)).join(', ')] };
}

/** Where most lines are numbered, the others are the chat around the list. */
function markedOnly(rows: Row[], marker: RegExp): Row[] {
  const marked = rows.filter((row) => marker.test(filled(row)[0]));
  // Copying a list often misses its first number.
  const startsAtTwo = /^\D?2\D/.test(filled(marked[0]).join(' '));
  for (const row of rows.slice(Math.max(0, rows.indexOf(marked[0]) - Number(startsAtTwo)))) {
    const text = filled(row).join(' ');
    const isChat = text.split(' ').length >= WORDS_IN_A_SENTENCE || /[!?:]$/.test(text) || !/\p{L}/u.test(text);
    const hidesFirst = row.line < marked[0].line && /\b1[.)] ?\p{L}/u.test(text);
    if (!marker.test(filled(row)[0]) && (!isChat || hidesFirst))
      throw fault('unmarked', { line: row.line, text: textOf(row) });
  }
  return marked;
}

/** With no header: the one column that reads as names, or the first if it alone has whole ones. In doubles, two are a pair. */
function guessColumns(rows: Row[], inPairs: boolean): number[][] {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, index) => ({
    index,
    cells: rows.map(({ cells }) => cells[index]).filter(Boolean),
  }));
  const used = columns.filter(({ cells }) => cells.length > 0);
  const named = used.filter(({ cells }) => isMost(cells, couldBeName));
  if (named.length < 2) return [[(named[0] ?? used[0]).index]];

  const isWhole = ({ cells }: (typeof columns)[number]): boolean => isMost(cells, (cell) => cell.includes(' '));
  const repeats = ({ cells }: (typeof columns)[number]): boolean => 2 * new Set(cells).size <= cells.length;
  const [first, ...others] = named;
  const rivals = others.filter(
    (other) =>
      !repeats(other) && (inPairs || isWhole(other) || !isWhole(first) || 2 * other.cells.length <= rows.length),
  );
  const isPlain = rows.length >= ROWS_THAT_SHOW_A_PATTERN && first.cells.length === rows.length && !repeats(first);
  if (rivals.length === 0 && isPlain) return [[first.index]];
  if (inPairs && rivals.length === 1) return [[first.index], [rivals[0].index]];
  const row = rows.find(({ cells }) => cells[(rivals[0] ?? others[0]).index]) as Row;
  throw fault('whichColumn', { line: row.line, text: textOf(row) });
}

export function findLayout(all: Row[], separator: string, occasion: Occasion): Layout {
  const at = findHeader(all);
  const header: Row | undefined = all[at];
  const columns = header && columnsUnder(header);
  const isHeaderAgain = (row: Row): boolean => filled(row).join() === (header && filled(header).join());
  const isHeading = (row: Row): boolean => filled(row).length === 1 && isSection(filled(row)[0]);
  let rows = all.slice(at + 1).filter((row) => !isTotal(filled(row)[0]) && !isHeaderAgain(row));
  if (header && separator === ',') rows = rows.map((row) => mendCommas(header, row));

  const marker = markerIn(rows.flatMap((row) => (isHeading(row) ? [] : filled(row)[0])));
  if (!marker && !header) rows = belowTitle(rows, occasion);
  rows = rows.filter((row) => !isHeading(row));
  rows = (marker ? markedOnly(rows, marker) : rows)
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => withoutMarker(cell, marker)) }))
    // A number with nothing after it is a place that nobody has taken.
    .filter((row) => !/^\p{Nd}{0,3}$/u.test(filled(row).join('')));
  if (rows.length === 0) throw fault('empty');
  if (columns?.some((parts) => parts.length > 0)) return { rows, columns };

  const names = filled(rows[0]);
  const isOneLine = rows.length === 1 && names.length > 2 && names.every(couldBeName);
  if (isOneLine) return { rows: names.map((name) => ({ line: rows[0].line, cells: [name] })), columns: [[0]] };
  return { rows, columns: guessColumns(rows, occasion.inPairs) };
}
