// A list of members as people paste or save one. Only the names come out.
import { nameIn, partnersIn } from './cells.ts';
import { findLayout } from './columns.ts';
import { fault } from './faults.ts';
import { type Row, readRows } from './rows.ts';
import type { Occasion } from './title.ts';

/** One name, or a pair's two. */
export type Listed = { line: number; names: string[] };

function listedIn({ line, cells }: Row, columns: number[][], inPairs: boolean): Listed {
  const [name, partner] = columns.map((parts) => parts.flatMap((index) => cells[index] || []).join(' '));
  if (!name) throw fault('noName', { line });
  const hasPartner = partner !== undefined && !/^([-–—?]*|none|n\/a|tb[acd])$/i.test(partner);
  if (hasPartner && !inPairs) throw fault('pairInSingles', { line });
  const names = hasPartner ? [name, partner] : inPairs ? partnersIn(name) : [name];
  if (names.length === 0) throw fault('noName', { line });
  if (names.length > 2) throw fault('tooManyPartners', { line });
  return { line, names: names.map((each) => nameIn(each, line)) };
}

/** A sheet with a row for each member has every pair twice, once each way round. */
function withoutMirrors(listed: Listed[]): Listed[] {
  const awaited = new Set<string>();
  return listed.filter(({ names }) => {
    if (names.length < 2 || names[0] === names[1]) return true;
    if (awaited.delete(names.join('\n'))) return false;
    awaited.add([names[1], names[0]].join('\n'));
    return true;
  });
}

/** `ignored` are the lines that had something on them and gave nobody. */
export function readList(list: string, occasion: Occasion): { listed: Listed[]; ignored: number[] } {
  const { rows: all, separator } = readRows(list);
  const { rows, columns } = findLayout(all, separator, occasion);
  const listed = withoutMirrors(rows.map((row) => listedIn(row, columns, occasion.inPairs)));
  const used = new Set(listed.map(({ line }) => line));
  return { listed, ignored: all.flatMap(({ line }) => (used.has(line) ? [] : line)) };
}
