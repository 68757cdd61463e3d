import { z } from 'zod';
import { retryOnConflict } from '../../core/db/errors.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { endKeysMadeBy } from '../../players/seats/keys.ts';
import { keyToSend, replaceKeys } from '../../players/seats/leave.ts';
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
      const isFriendly =
        match.seats.length === 2 && !match.rated && !(await prisma.fixture.count({ where: { matchId: match.id } }));
      const since = match.endedAt ?? readAt;
      // The opponent's key opens all their matches together, which is more than the link in a mail gives.
      const isByMail = caller.seat && (await prisma.seatUse.count({ where: { id: caller.seat.id, scope: 'mail' } }));
      const key =
        isFriendly &&
        !isByMail &&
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
