// Where to put the other side's coin, when the rules leave that to the computer.
import { applyAction } from '../match/match.ts';
import { automaticPlacement, RING_INNER, RING_OUTER } from '../match/ring.ts';
import { teamOf } from '../match/seats.ts';
import { divRound } from '../physics/integer.ts';
import { MAX_ANGLE, UNIT } from '../physics/table.ts';
import { sinCos, TRIG_ONE } from '../physics/trig.ts';
import type { Action, Match } from '../types.ts';
import { findPots } from './pots.ts';
import type { Random } from './random.ts';
import { viewFrom } from './view.ts';

/** Tries some spots, and takes the one that leaves the coin's owners the least to aim at. */
export function placeDue(match: Match, spots: number, random: Random): Action {
  let best = automaticPlacement(match);
  if (best.type === 'pass') return best;
  let least = easeAfter(match, best);
  for (let tried = 0; tried < spots; tried++) {
    const action = someSpot(match.turn, random);
    const ease = easeAfter(match, action);
    if (ease < least) [best, least] = [action, ease];
  }
  return best;
}

function someSpot(seat: number, random: Random): Action {
  const { sin, cos } = sinCos(random.below(2 * MAX_ANGLE) - MAX_ANGLE);
  const radius = Math.round(random.between(RING_INNER + UNIT, RING_OUTER - UNIT));
  return { seat, type: 'place', x: divRound(radius * sin, TRIG_ONE), y: divRound(radius * cos, TRIG_ONE) };
}

/** The margin of the best pot of the placed coin, from any seat of its owners. A spot that is refused is never best. */
function easeAfter(match: Match, action: Action): number {
  const placed = applyAction(match, action);
  if (!placed.ok) return Number.POSITIVE_INFINITY;
  const [{ id }] = placed.outcome.returned;
  let ease = 0;
  for (let seat = 0; seat < match.setup.seats; seat++) {
    if (teamOf(seat) === teamOf(match.turn)) continue;
    const view = viewFrom(placed.match, seat);
    const coin = view.pieces.filter((piece) => piece.id === id);
    ease = Math.max(ease, findPots(view, coin)[0]?.margin ?? 0);
  }
  return ease;
}
