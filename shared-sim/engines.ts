// An engine is everything that decides a hash: the physics, the racks, the returns, the rules and the hash itself.
// A match names its engine, and every public function looks that up here, so a released engine is never edited.
//
// To change any result, copy the modules that must differ into `engine-2/`, import the rest from where they are,
// add `2: { ...ENGINE_1, simulate, trace, play }` (or whatever differs) to ENGINES, and raise ENGINE. New matches then
// get engine 2, while the stored ones and the golden ones go on naming engine 1.
import { placementFault } from './match/baseline.ts';
import { startMatch } from './match/boards.ts';
import { hash } from './match/hash.ts';
import { type Played, play } from './match/play.ts';
import * as physics from './physics/simulate.ts';
import type { Action, Failure, FullSetup, Match, Piece, Result, Shot, ShotResult, Side, Trace } from './types.ts';

/** Its functions are given only input that has been checked. */
export type Engine = {
  simulate(pieces: Piece[], side: Side, shot: Shot): ShotResult;
  trace(pieces: Piece[], side: Side, shot: Shot): Trace;
  startMatch(setup: FullSetup): Match;
  placementFault(match: Match, placement: number): Failure | null;
  play(match: Match, action: Action): Result<Played>;
  hash(match: Match): string;
};

const ENGINE_1: Engine = { simulate: physics.simulate, trace: physics.trace, startMatch, placementFault, play, hash };

const ENGINES: Readonly<Record<number, Engine | undefined>> = { 1: ENGINE_1 };

/** The newest engine, which every new match gets. */
export const ENGINE = 1;

/** @throws RangeError if there is no such engine. */
export function engineNumbered(number: number): Engine {
  const engine = Number.isInteger(number) ? ENGINES[number] : undefined;
  if (!engine) throw new RangeError(`There is no engine ${number}. The newest is ${ENGINE}.`);
  return engine;
}

/** Plays one shot to rest, with no rules. The caller sees to it that the position and the placement are legal. */
export function simulate(pieces: Piece[], side: Side, shot: Shot, engine: number = ENGINE): ShotResult {
  return engineNumbered(engine).simulate(pieces, side, shot);
}

/** The same run as `simulate`, with each tick's positions and each contact, for drawing and sound. */
export function trace(pieces: Piece[], side: Side, shot: Shot, engine: number = ENGINE): Trace {
  return engineNumbered(engine).trace(pieces, side, shot);
}

/** 16 hex digits that stand for the whole state. Key order and unknown fields make no difference. */
export function hashMatch(match: Match): string {
  return engineNumbered(match.setup.engine).hash(match);
}
