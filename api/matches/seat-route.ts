import { type Address, type Caller, type Heading, type Parsed, route, type Schema } from '../core/http/route.ts';
import type { ProblemCode } from '../core/problems.ts';
import { type Change, changeMatch, type MatchContext } from './change.ts';
import { viewSchema } from './schemas.ts';
import { type StoredSeat, seatOf } from './stored-match.ts';
import { viewFor } from './view.ts';

type SeatRoute<Body extends Schema> = {
  byKey?: 'match';
  body?: Body;
  problems?: ProblemCode[];
  decide(
    change: Change,
    seat: StoredSeat,
    body: Parsed<Body>,
    context: MatchContext,
    caller: Caller,
  ): void | Promise<void>;
};

/** A route by which a player changes their own match, and gets its view back. */
export function seatRoute<At extends Address, Body extends Schema = undefined>({
  decide,
  ...definition
}: Heading<At> & SeatRoute<Body>) {
  return route({
    ...definition,
    answers: { 200: viewSchema },
    async handle({ caller, params, body }, context: MatchContext) {
      const { match } = await changeMatch(context, params.id, (change) => {
        change.seatUse = caller.seat?.id;
        return decide(change, seatOf(change.match, caller.playerId), body, context, caller);
      });
      return { status: 200, body: viewFor(context, match, caller) };
    },
  });
}
