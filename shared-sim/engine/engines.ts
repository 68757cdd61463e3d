// This folder holds everything that decides a hash: the physics, the racks, the returns, the rules and the hash itself.
// Golden hashes freeze what it does under each engine's number. Its functions are given only input that has been checked.
//
// There is one copy of the code. An engine is a choice of the values that the code is given, so a new one adds values,
// or a branch that only those values reach.
import type { Match, Piece, Setup, Shot, ShotResult, Side, TableName, Trace } from '../types.ts';
import { hash } from './hash.ts';
import { simulateOn, traceOn } from './physics/simulate.ts';
import { STANDARD, TABLE_NAMES, TABLES, type Table } from './physics/table.ts';

/** The newest engine. Engine 1 has one table and one rack; engine 2 adds the choice of both. */
export const ENGINE = 2;

/** A setup that names no engine, table or coins means engine 1, since that is what stored records say. */
export function engineOf<Named>({
  engine,
  table,
  coins,
}: {
  engine?: Named;
  table?: unknown;
  coins?: unknown;
}): Named | 1 | 2 {
  if (engine !== undefined) return engine;
  return table === undefined && coins === undefined ? 1 : 2;
}

function requireEngine(engine: number): void {
  if (Number.isInteger(engine) && engine >= 1 && engine <= ENGINE) return;
  throw new RangeError(`There is no engine ${engine}. The newest is ${ENGINE}.`);
}

/** The table that a match is played on. @throws RangeError if there is no such engine or table. */
export function tableOf(setup: Pick<Setup, 'engine' | 'table'>): Table {
  const engine = engineOf(setup);
  requireEngine(engine);
  const { table = 'standard' } = setup;
  if (engine === 1) return STANDARD;
  if (TABLE_NAMES.includes(table)) return TABLES[table];
  throw new RangeError(`The table must be one of ${TABLE_NAMES.join(', ')}.`);
}

function tableAskedFor(engine: number | undefined, table: TableName | undefined): Table {
  if (engine === 1 && (table ?? 'standard') !== 'standard')
    throw new RangeError('Engine 1 has only the standard table.');
  return tableOf({ engine, table });
}

/** Plays one shot to rest, with no rules. The caller sees to it that the position and the placement are legal. */
export function simulate(pieces: Piece[], side: Side, shot: Shot, engine?: number, table?: TableName): ShotResult {
  return simulateOn(tableAskedFor(engine, table), pieces, side, shot);
}

/** The same run as `simulate`, with each tick's positions and each contact, for drawing and sound. */
export function trace(pieces: Piece[], side: Side, shot: Shot, engine?: number, table?: TableName): Trace {
  return traceOn(tableAskedFor(engine, table), pieces, side, shot);
}

/** 16 hex digits that stand for the whole state. Key order and unknown fields make no difference. */
export function hashMatch(match: Match): string {
  requireEngine(match.setup.engine);
  return hash(match);
}
