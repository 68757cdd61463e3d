import type { Queries } from '../core/db/queries.ts';
import type { Change } from '../matches/change.ts';
import { type Answer, takeOfferStep } from '../matches/offers.ts';
import type { StoredSeat } from '../matches/stored-match.ts';
import { findCutOffSeats } from '../players/blocks.ts';

/** Only a block keeps an offer out of sight. After a no it raises no alert, but its maker is still owed an answer. */
export async function answerOffer(queries: Queries, change: Change, seat: StoredSeat, answer: Answer): Promise<void> {
  takeOfferStep(change, seat, answer, await findCutOffSeats(queries, seat, change.match.seats));
}
