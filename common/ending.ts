// How a match ended. It is worked out here and nowhere else: every screen, alert and preview only reads it.
import { type Match, type Team, teamOf } from '../shared-sim/internal.ts';

/** What a competition decided about a match, which its board does not show. */
export const RULINGS = ['awarded', 'walkover', 'removed', 'withdrew', 'finish-by', 'left-early'] as const;

export const CAUSES = [
  ...['played', 'action_limit', 'resigned', 'time', 'left'],
  ...RULINGS,
  ...['withdrawn', 'declined', 'expired', 'no-show', 'agreed', 'stopped', 'cancelled', 'voided', 'denied'],
] as const;

export const WHY_UNCOUNTED = ['no-shot', 'set-board', 'ruling', 'overturned'] as const;

export type Ruling = { cause: (typeof RULINGS)[number]; winner: Team };

export type MatchEnding = {
  winner: Team | null;
  cause: (typeof CAUSES)[number];
  /** The seats that the cause is about: who resigned, say, or was awarded the fixture. */
  by: number[];
  /** Why a win is in nobody's record. */
  uncounted: (typeof WHY_UNCOUNTED)[number] | null;
};

type CancelReason = 'withdrawn' | 'declined' | 'expired' | 'no-show' | 'left' | 'agreed' | 'stopped' | 'voided';

/** With only a `state`, it is a game that no server keeps a record of. */
type Facts = {
  state: Match;
  status?: string;
  counted?: boolean;
  cancellation?: { reason: CancelReason; by: number | null } | null;
  ruling?: Ruling | null;
  forfeitedBy?: number | null;
};

const seatsOf = ({ setup }: Match, team: number): number[] =>
  [...Array(setup.seats).keys()].filter((seat) => teamOf(seat) === team);

function byRuling({ state, status, counted }: Facts, { cause, winner }: Ruling): MatchEnding {
  const isOverturned = status === 'over' && state.result?.winner === 1 - winner;
  return {
    winner,
    cause,
    by: seatsOf(state, cause === 'awarded' ? winner : 1 - winner),
    uncounted: counted ? null : isOverturned ? 'overturned' : 'ruling',
  };
}

function byCancellation({ cancellation }: Facts): MatchEnding {
  const { reason = 'cancelled', by = null } = cancellation ?? {};
  const cause = reason === 'left' ? 'left-early' : reason === 'voided' && by !== null ? 'denied' : reason;
  return { winner: null, cause, by: by === null ? [] : [by], uncounted: null };
}

/** Null until it has ended. */
export function endingOf(facts: Facts): MatchEnding | null {
  const { state, status = 'over', counted = true, ruling, forfeitedBy = null } = facts;
  if (ruling) return byRuling(facts, ruling);
  if (status === 'cancelled') return byCancellation(facts);
  if (status !== 'over' || !state.result) return null;
  const { winner, reason } = state.result;
  const isForfeit = reason === 'resigned' || reason === 'time' || reason === 'left';
  const losers = seatsOf(state, winner === 0 ? 1 : 0);
  const needsReason = !counted && winner !== null && state.setup.seats > 1;
  return {
    winner,
    cause: isForfeit || reason === 'action_limit' ? reason : 'played',
    by: !isForfeit ? [] : forfeitedBy === null ? (state.setup.seats === 1 ? [0] : losers) : [forfeitedBy],
    uncounted: needsReason ? (state.setup.position ? 'set-board' : 'no-shot') : null,
  };
}

/** Null if nobody won. */
export const hasWon = (seat: number, { winner }: Pick<MatchEnding, 'winner'>): boolean | null =>
  winner === null ? null : winner === teamOf(seat);
