import type { Queries } from '../core/db/queries.ts';
import type { Change } from '../matches/change.ts';
import { type Answer, takeOfferStep } from '../matches/offers.ts';
import type { StoredSeat } from '../matches/stored-match.ts';
import { findCutOff } from '../players/blocks.ts';
import { findDecliners } from './alert-quota.ts';

/** An offer is not put in front of anyone who has lately said no to this player, or who has a block with them. */
export async function answerOffer(queries: Queries, change: Change, seat: StoredSeat, answer: Answer): Promise<void> {
  const { seats } = change.match;
  const playerId = seat.playerId as string;
  const unwilling = [
    ...(await findDecliners(queries, playerId, seats, change.now)),
    ...(await findCutOff(queries, playerId, seats)).ids,
  ];
  const undisturbed = seats.filter((other) => unwilling.includes(other.playerId as string)).map((other) => other.seat);
  takeOfferStep(change, seat, answer, undisturbed);
}
