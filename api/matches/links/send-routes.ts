import { z } from 'zod';
import { retryOnConflict } from '../../core/db/errors.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { endKeysMadeBy } from '../../players/seats/keys.ts';
import { keyToSend, replaceKeys } from '../../players/seats/leave.ts';
import { IS_FRIENDLY } from '../../players/seats/scopes.ts';
import { loadOwnMatch } from '../store.ts';
import {
  hasEnded,
  refuseIfCancelled,
  type StoredMatch,
  type StoredSeat,
  seatOf,
  sideAgainst,
} from '../stored-match.ts';
import { momentOf, turnPath } from './token.ts';
import { sentenceOf } from './words.ts';

const turnLinkSchema = z
  .object({
    url: z.string().describe('`/t/TOKEN`, which differs for each turn. After a `#` comes the key, if there is one.'),
    text: z.string().describe("A sentence to send with it, in its reader's language."),
  })
  .meta({ id: 'TurnLink' });

export type TurnLink = z.infer<typeof turnLinkSchema>;

/** In doubles it is whoever is next, who may be the sender's partner. */
function readerOf(match: StoredMatch, senderId: string): StoredSeat {
  const { seat } = seatOf(match, senderId);
  const { turn } = match.state;
  const reader = turn === seat || hasEnded(match) ? sideAgainst(match, seat)[0] : match.seats[turn];
  if (!reader?.playerId) throw new Problem('seats_free', 'There is nobody to send it to. Pass on the invite instead.');
  return reader;
}

/**
 * Null unless the match is friendly. A result's link must open a result, but never more than the two's latest: the app
 * asks for one whenever an old result is looked at, and the key is the same as in the links already sent.
 */
async function findKeyStart(queries: Queries, { id, seats, endedAt }: StoredMatch, now: Date): Promise<Date | null> {
  const friendly = Prisma.raw(IS_FRIENDLY);
  const [found] = await queries.$queryRaw<unknown[]>`SELECT id FROM matches WHERE id = ${id}::uuid AND ${friendly}`;
  if (!found) return null;
  if (!endedAt) return now;
  const [{ latest }] = await queries.$queryRaw<{ latest: Date | null }[]>`
    SELECT max(ended_at) AS latest FROM seats one JOIN seats other USING (match_id) JOIN matches ON id = one.match_id
    WHERE one.player_id = ${seats[0].playerId}::uuid AND other.player_id = ${seats[1].playerId}::uuid
      AND status = 'over' AND ${friendly}`;
  return latest ?? endedAt;
}

export const turnLinkRoutes = [
  route({
    name: 'makeTurnLink',
    summary:
      "A link and a sentence that tell the opponent of this turn. In a friendly match for two, and with the opponent's leave, it has a key to their seat.",
    address: 'POST /api/matches/:id/turn-link',
    byKey: 'match',
    answers: { 200: turnLinkSchema },
    problems: ['seats_free', 'match_cancelled'],
    async handle({ caller, params, request }, context) {
      const { prisma, clock, settings } = context;
      const readAt = clock();
      const match = await loadOwnMatch(prisma, params.id, caller.playerId);
      refuseIfCancelled(match);
      const reader = readerOf(match, caller.playerId);
      const since = await findKeyStart(prisma, match, readAt);
      const key =
        since &&
        (await retryOnConflict(() =>
          prisma.$transaction((transaction) =>
            keyToSend(transaction, clock(), caller, reader.playerId as string, since),
          ),
        ));
      const moment = momentOf(match, reader);
      const url = publicOrigin(request, settings) + turnPath(context, moment) + (key ? `#${key}` : '');
      return { status: 200, body: { url, text: await sentenceOf(context, match, moment) } };
    },
  }),

  route({
    name: 'replaceTurnLink',
    summary:
      'Ends every key that the caller has sent this opponent, and the seats taken by them. The next link has a new one.',
    address: 'DELETE /api/matches/:id/turn-link',
    answers: { 204: null },
    problems: ['seats_free'],
    async handle({ caller, params }, { prisma }) {
      const opponentId = caller.playerId;
      const playerId = readerOf(await loadOwnMatch(prisma, params.id, opponentId), opponentId).playerId as string;
      await retryOnConflict(() =>
        prisma.$transaction(async (transaction) => {
          await replaceKeys(transaction, { playerId, opponentId });
          await endKeysMadeBy(transaction, { playerId, scope: 'opponent', scopeId: opponentId });
        }),
      );
      return { status: 204 };
    },
  }),
];
