import {
  type Action,
  automaticPlacement,
  type FailureCode,
  type Outcome,
  otherTeam,
  takeStep,
  teamOf,
} from '../../shared-sim/internal.ts';
import { Problem, type ProblemCode } from '../core/problems.ts';
import type { Change } from './change.ts';
import { awaitsPlayers, fitTurnToPlayer, restartClock, setOpened } from './clocks.ts';
import type { Leaving, Played } from './schemas.ts';
import { close } from './seating.ts';
import {
  bothSidesHaveShot,
  EMPTY_TALLY,
  hasEnded,
  requirePlaying,
  type StoredMatch,
  type StoredSeat,
  type Tally,
  wouldCount,
} from './stored-match.ts';

const PROBLEM_FOR: Partial<Record<FailureCode, ProblemCode>> = {
  match_over: 'match_over',
  out_of_turn: 'out_of_turn',
  unexpected_action: 'wrong_action',
  invalid_action: 'malformed',
  placement_blocked: 'illegal_placement',
  placement_on_base_circle: 'illegal_placement',
  place_outside_ring: 'illegal_placement',
  place_blocked: 'illegal_placement',
};

const keptCoins = (outcome: Outcome): number => (outcome.foul ? 0 : outcome.own);

export function addToTally(tally: Tally, outcome: Outcome): Tally {
  return {
    potted: tally.potted + keptCoins(outcome),
    queen: outcome.queen ?? tally.queen,
    foul: tally.foul || outcome.foul !== null,
    board: outcome.board ?? tally.board,
  };
}

/** Runs the same function as the browser did. No position, result or time is ever taken from a client. */
function append({ match, actions }: Change, action: Action): Outcome {
  const result = takeStep(match.state, action);
  if (!result.ok) {
    const problem = PROBLEM_FOR[result.code];
    throw problem ? new Problem(problem, result.message) : new Error(`Match ${match.id}: ${result.message}`);
  }
  const { after, hash, outcome } = result.step;
  match.state = after;
  match.seq = after.seq;
  match.hash = hash;
  match.tally = addToTally(match.tally, outcome);
  match.seats[action.seat].potted += keptCoins(outcome);
  actions.push({ seq: after.seq, action, hash });
  return outcome;
}

function passTurn(change: Change, { seat, type }: Action): void {
  const { match } = change;
  change.events.push({ type: 'turn', by: seat, last: type, tally: match.tally });
  match.tally = EMPTY_TALLY;
  match.nudged = false;
}

/** Plays an action and everything that follows from it. `byHand` is false when a clock plays it for the seat. */
export function play(change: Change, action: Action, byHand = true): Played {
  const { match, actions } = change;
  const actor = match.seats[action.seat];
  const outcome = append(change, action);
  const { seq, hash, state } = match;
  if (byHand && action.type !== 'forfeit') Object.assign(actor, { actedSeq: seq, timeouts: 0 });
  if (action.type === 'forfeit') match.forfeitedBy = action.seat;
  actor.hasShot ||= action.type === 'shot';
  // Programs need no socket to play. Both sides of a quick match that have shot within its first minute are here.
  if (match.rated && bothSidesHaveShot(match)) setOpened(match, true);

  const placedFrom = actions.length;
  const outcomes = [outcome];
  while (match.autoPlace && match.state.expects === 'place' && !match.state.result) {
    outcomes.push(append(change, automaticPlacement(match.state)));
  }

  if (match.state.result) {
    close(change, { type: 'ended', by: actor.seat, byHand });
  } else {
    if (match.state.turn !== actor.seat) passTurn(change, action);
    restartClock(change, outcomes);
  }
  const next = match.seq > seq ? { seq: match.seq, hash: match.hash, state: match.state } : undefined;
  return { seq, hash, outcome, state, following: actions.slice(placedFrom), next };
}

type Reason = 'resigned' | 'left';

/** What giving the match up would do now. One that has not really begun is only cancelled. */
export function outcomeOfLeaving(match: StoredMatch, reason: Reason): Leaving {
  // Nobody need lose to someone who never turned up. Among friends, a resignation is still taken at its word.
  const isGathering = awaitsPlayers(match) && !bothSidesHaveShot(match) && (match.rated || reason === 'left');
  if (match.status === 'open' || isGathering) return 'cancels';
  return wouldCount(match, 'left') ? 'counts' : 'uncounted';
}

/** Gives the match up, unless that would not do what was `agreed`. One that has ended is left alone. */
export function resign(change: Change, { seat, host, pending }: StoredSeat, reason: Reason, agreed?: Leaving): void {
  const { match } = change;
  if (hasEnded(match)) return;
  const outcome = outcomeOfLeaving(match, reason);
  if (agreed && agreed !== outcome) throw new Problem('outcome_changed');
  if (outcome !== 'cancels') {
    play(change, { type: 'forfeit', seat, reason });
    return;
  }
  const why = pending ? 'declined' : host && match.status === 'open' ? 'withdrawn' : 'left';
  // Only a fixture has a date to finish by, and it is given up all the same.
  if (match.finishBy) match.ruling = { cause: 'left-early', winner: otherTeam(teamOf(seat)) };
  close(change, { type: 'cancelled', reason: why, by: seat });
}

/** The waiting side ends a match with no time limit that the other side has walked away from. */
export function claim(change: Change, { seat }: StoredSeat): void {
  const { match, now } = change;
  if (match.status === 'over') return;
  requirePlaying(match);
  const { turn } = match.state;
  if (teamOf(seat) === teamOf(turn)) throw new Problem('not_waiting');
  fitTurnToPlayer(change);
  if (!match.claimableAt || match.claimableAt > now) throw new Problem('not_gone');
  play(change, { type: 'forfeit', seat: turn, reason: 'time' }, false);
}
