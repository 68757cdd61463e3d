// From a list's bytes to its rows of cells.
import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { CsvError, parse } from 'csv-parse/sync';
import { limit } from '../../core/limits.ts';
import { quoted } from './cells.ts';
import { fault } from './faults.ts';
import { headingOf } from './headings.ts';

export type Row = { line: number; cells: string[] };

export const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
export const textOf = (row: Row): string => quoted(filled(row).join(', '));

/** Fewer than this can be alike by chance. */
export const ROWS_THAT_SHOW_A_PATTERN = 3;

/** On a tie the earlier wins: a name may hold a comma, and hardly any of the others. */
const SEPARATORS = ['\t', ';', '|', ',', '،'];
const SAMPLE_ROWS = 40;
const MOST_COLUMNS = 200;
/** Chats and spreadsheets put these around text. Joiners stay, since they spell Indic and Persian names. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

/** A byte order mark decides. Without one, what is not UTF-8 is what Excel saves in the West. */
export const decodeList = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** A cell is cut just past the length of any name, so that no pattern has far to search. */
const tidy = (cell: string): string =>
  cell
    .trim()
    .slice(0, limit.nameCodeUnits + 1)
    .replace(/[^\S\n]+/g, ' ')
    .normalize();

function rowsOf(text: string, delimiter: string, to?: number): Row[] {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(text, {
      ...{ delimiter, record_delimiter: '\n', relax_quotes: true, relax_column_count: true, to },
      on_record(record: string[], { lines }) {
        const cells = record.slice(0, MOST_COLUMNS).map(tidy);
        if (cells.some((cell) => /[^\s_=:,;-]/.test(cell)) && !/^```\w*$/.test(cells[0])) rows.push({ line, cells });
        line = lines + 1;
        return record;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (to === undefined) throw fault('openQuote', { line });
  }
  return rows;
}

/** The one that splits a header, or else the most rows. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const split = text.includes(separator)
      ? rowsOf(text, separator, SAMPLE_ROWS).filter(({ cells }) => cells.length > 1)
      : [];
    return split.length + (split.some(({ cells }) => cells.some(headingOf)) ? SAMPLE_ROWS : 0);
  });
  const best = Math.max(...scores);
  return best > 0 ? SEPARATORS[scores.indexOf(best)] : (SEPARATORS.find((each) => text.includes(each)) ?? ',');
}

/** Those that are not empty, or only a rule or a chat's code fence. */
export function readRows(list: string): { rows: Row[]; separator: string } {
  if (list.includes('\0') || /^(%PDF|\{\\rtf)/.test(list)) throw fault('notText');
  const lines = list.replace(INVISIBLE, '').split(/\r{0,2}\n|[\r\v\f\u0085\u2028\u2029]/);
  while (lines.length > 0 && !/[^\s,;"\cZ]/.test(lines[lines.length - 1])) lines.pop();
  if (lines.length > limit.listLines) throw fault('tooManyLines', { most: limit.listLines });
  const declared = /^"?sep=(.)"?[\s,;]*$/i.exec(lines[0] ?? '')?.[1];
  if (declared) lines[0] = '';
  const text = lines.join('\n');
  const separator = declared ?? separatorOf(text);
  return { rows: rowsOf(text, separator), separator };
}
