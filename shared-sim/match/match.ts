// The public ways into a match. They take any JSON, check it, and hand the work to the match's engine.
import { ENGINE, engineNumbered } from '../engines.ts';
import { MAX_PLACEMENT } from '../physics/table.ts';
import type { Action, Match, Outcome, Result, Setup } from '../types.ts';
import { matchFault } from './check-match.ts';
import { fail, isIntegerIn } from './input.ts';
import { outOfRange, readAction } from './read-action.ts';
import { readSetup } from './read-setup.ts';

/** A new match, racked or at `setup.position`. */
export function createMatch(setup: Setup): Result<{ match: Match }> {
  const read = readSetup(setup, ENGINE);
  return read.ok ? { ok: true, match: engineNumbered(read.setup.engine).startMatch(read.setup) } : read;
}

/** The state after an action, and what the action did. The new state shares its unchanged parts with the old. */
export function applyAction(match: Match, action: Action): Result<{ match: Match; outcome: Outcome }> {
  const fault = matchFault(match);
  if (fault) return fault;
  const read = readAction(action, match.setup.seats);
  if (!read.ok) return read;
  if (match.result) return fail('match_over', 'The match is over.');
  if (action.type !== 'forfeit' && action.seat !== match.turn)
    return fail('out_of_turn', "It is another player's turn.");
  return engineNumbered(match.setup.engine).play(match, read.action);
}

/** Whether the seat in turn may put the striker at a placement. */
export function checkPlacement(match: Match, placement: number): Result<object> {
  const fault = matchFault(match);
  if (fault) return fault;
  if (!isIntegerIn(placement, -MAX_PLACEMENT, MAX_PLACEMENT))
    return outOfRange('placement', -MAX_PLACEMENT, MAX_PLACEMENT);
  return engineNumbered(match.setup.engine).placementFault(match, placement) ?? { ok: true };
}
