import type { Result } from './trial.ts';

/** A load has no usual size: it is at the limits already. */
export type Row = { name: string; usual?: Result; large: Result };

/** Rows are ranked by these, and a ratio beyond its bound is marked. */
const BOUNDS = { time: 100, growth: 10, bystander: 3 };

const growthOf = ({ usual, large }: Row): number => (usual ? large.time / usual.time : 0);

/** How far its worst figure is beyond its bound. A load may take as long as it likes. */
function badness(row: Row): number {
  const { time, bystander, refused } = row.large;
  if (refused > 0) return Number.POSITIVE_INFINITY;
  return Math.max(row.usual ? time / BOUNDS.time : 0, growthOf(row) / BOUNDS.growth, bystander / BOUNDS.bystander);
}

const figure = (value = 0, bound = Number.POSITIVE_INFINITY): string =>
  `${value === 0 ? '' : value.toFixed(value < 100 ? 1 : 0)}${value > bound ? '!' : ' '}`;
const line = (cells: string[], name: string): string => `${cells.map((cell) => cell.padStart(11)).join('')}  ${name}`;

export const HEADING = line(['usual ms ', 'tenfold ms ', '÷ usual ', 'bystander ', 'worst ms ', 'more MB '], '');

export function lineOf(row: Row): string {
  const { time, bystander, worstShot, megabytes, refused } = row.large;
  const cells = [figure(row.usual?.time), figure(time), figure(growthOf(row), BOUNDS.growth)];
  cells.push(figure(bystander, BOUNDS.bystander), figure(worstShot), figure(megabytes));
  return line(cells, refused > 0 ? `${row.name}: ${refused} of the bystander's shots were REFUSED` : row.name);
}

export const worstFirst = (rows: Row[]): Row[] => rows.toSorted((a, b) => badness(b) - badness(a));
