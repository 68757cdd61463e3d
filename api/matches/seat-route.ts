import { type Address, type Caller, type Heading, type Parsed, route, type Schema } from '../core/http/route.ts';
import type { ProblemCode } from '../core/problems.ts';
import { digest } from '../core/secrets.ts';
import { type Change, changeMatch, type MatchContext } from './change.ts';
import { type idempotencyHeaders, viewSchema } from './schemas.ts';
import { loadOwnMatch } from './store.ts';
import { type StoredSeat, seatOf } from './stored-match.ts';
import { viewFor } from './view.ts';

type SeatRoute<Body extends Schema> = {
  byKey?: 'match';
  body?: Body;
  /** For what would count again if it were repeated. */
  headers?: typeof idempotencyHeaders;
  problems?: ProblemCode[];
  decide(
    change: Change,
    seat: StoredSeat,
    body: Parsed<Body>,
    context: MatchContext,
    caller: Caller,
  ): void | Promise<void>;
};

/** Otherwise the key is stored with the change. */
async function isRepeat({ prisma }: MatchContext, { match, writes }: Change, request: string[]): Promise<boolean> {
  const keyHash = digest([match.id, ...request].join(' '));
  if (await prisma.createRequest.findUnique({ where: { keyHash } })) return true;
  writes.push((transaction) =>
    transaction.createRequest.create({ data: { keyHash, bodyHash: '', matchId: match.id } }),
  );
  return false;
}

/** A route by which a player changes their own match, and gets its view back. */
export function seatRoute<At extends Address, Body extends Schema = undefined>({
  decide,
  ...definition
}: Heading<At> & SeatRoute<Body>) {
  return route({
    ...definition,
    answers: { 200: viewSchema },
    async handle({ caller, params, body, headers }, context: MatchContext) {
      const { match, value: repeated } = await changeMatch(context, params.id, async (change) => {
        change.seatUse = caller.seat?.id;
        const seat = seatOf(change.match, caller.playerId);
        const key = headers?.['idempotency-key'];
        if (key && (await isRepeat(context, change, [definition.name, caller.playerId, key]))) return true;
        await decide(change, seat, body, context, caller);
        return false;
      });
      // The match was read before the key was, and so perhaps before the request that this one repeats was stored.
      const answer = repeated ? await loadOwnMatch(context.prisma, match.id, caller.playerId) : match;
      return { status: 200, body: viewFor(context, answer, caller) };
    },
  });
}
