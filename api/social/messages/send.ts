// Saying something is a change to the match. So it cannot cross with a change of seats, and is told like any event.

import { randomUUID } from 'node:crypto';
import { MESSAGE_PHRASES } from '../../../common/phrases.ts';
import { lockKey, type Queries } from '../../core/db/queries.ts';
import type { Caller } from '../../core/http/route.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { because } from '../../core/refusals.ts';
import { digest } from '../../core/secrets.ts';
import { phraseIn } from '../../core/text/phrases.ts';
import { changeMatch, type MatchContext } from '../../matches/change.ts';
import { type StoredMatch, type StoredSeat, seatOf } from '../../matches/stored-match.ts';
import { findCutOff } from '../../players/blocks.ts';
import { lockCaller } from '../../players/lock.ts';
import { tellOpenPages } from './broadcast.ts';
import { conversationOf, findReader, messageFor, type StoredMessage, WITH_WRITER } from './conversation.ts';
import type { Message, NewMessage } from './schemas.ts';
import { allowedWords, termsOf } from './strangers.ts';

type Draft = Omit<StoredMessage, 'player' | 'conversationId' | 'deletedAt'>;

/** A blocked writer must not learn of it, so their message is kept for them alone. Only the blocker is refused. */
async function findListeners(queries: Queries, match: StoredMatch, writer: StoredSeat): Promise<StoredSeat[]> {
  const others = match.seats.filter(
    (seat) => seat !== writer && seat.playerId && !seat.deleted && !(seat.pending && match.status === 'cancelled'),
  );
  const { ids, byOwnChoice } = await findCutOff(queries, writer.playerId as string, others);
  const listeners = others.filter(({ playerId }) => !ids.includes(playerId as string));
  if (byOwnChoice && listeners.length === 0) throw new Problem('not_reachable', because('blocked'));
  return listeners;
}

async function store(transaction: Queries, draft: Draft): Promise<void> {
  const conversationId = await conversationOf(transaction, draft.matchId);
  await lockCaller(transaction, draft.playerId);
  // Times are the cursor, so they must rise in the order of the commits, whichever of its matches is written to.
  await lockKey(transaction, `conversation ${conversationId}`);
  const last = await transaction.message.findFirst({ where: { conversationId }, orderBy: { createdAt: 'desc' } });
  const createdAt = new Date(Math.max(draft.createdAt.getTime(), (last?.createdAt.getTime() ?? 0) + 1));
  await transaction.message.create({ data: { ...draft, conversationId, createdAt } });
  await tellOpenPages(transaction, { ...draft, conversationId });
}

function isRepeat(earlier: StoredMessage, matchId: string, { text = '', phrase }: NewMessage): boolean {
  const hasSameWords = earlier.phrase
    ? earlier.phrase === (phrase ?? phraseIn(MESSAGE_PHRASES, text))
    : earlier.text === text;
  return hasSameWords && earlier.matchId === matchId;
}

/** With a key it may be sent any number of times, and is stored once. */
export async function say(
  context: MatchContext,
  matchId: string,
  { playerId, seat }: Caller,
  sent: NewMessage,
  key?: string,
): Promise<Message> {
  const { prisma } = context;
  const keyHash = key === undefined ? null : digest(`${playerId} ${key}`);
  const { match, value: id } = await changeMatch(context, matchId, async ({ match, now, events, writes }) => {
    const writer = seatOf(match, playerId);
    // Before the key is looked for, or a repeat could be refused by the cap that its own message has just filled.
    const written = await prisma.message.count({ where: { matchId: match.id, playerId } });
    const earlier = keyHash && (await prisma.message.findUnique({ where: { keyHash }, include: WITH_WRITER }));
    if (earlier) {
      if (earlier.deletedAt) throw new Problem('message_not_found', 'The message with this key has been deleted.');
      if (!isRepeat(earlier, match.id, sent) || (seat && !earlier.byKey)) throw new Problem('key_reused');
      return earlier.id;
    }
    const words = allowedWords(await termsOf(context, match, playerId), MESSAGE_PHRASES, sent);
    if (written >= limit.messagesPerMatch) {
      throw new Problem('limit_reached', because('messages', { most: limit.messagesPerMatch }));
    }
    // Typed words are kept from an unconfirmed guest. If they are the host's, they confirm the guest.
    const isForAll = words.text === null || writer.host;
    const listeners = (await findListeners(prisma, match, writer)).filter((seat) => isForAll || !seat.unconfirmed);
    const unreadBy = listeners.map((seat) => seat.playerId as string);
    const draft: Draft = {
      id: randomUUID(),
      matchId: match.id,
      playerId,
      seq: Math.min(sent.seq ?? match.seq, match.seq),
      text: words.text,
      phrase: words.phrase ?? null,
      audience: [playerId, ...unreadBy],
      unreadBy,
      keyHash,
      byKey: seat !== undefined,
      createdAt: now,
    };
    writes.push((transaction) => store(transaction, draft));
    events.push({ type: 'message', by: writer.seat, to: listeners.map(({ seat }) => seat), messageId: draft.id });
    return draft.id;
  });
  const stored = await prisma.message.findUniqueOrThrow({ where: { id }, include: WITH_WRITER });
  return messageFor(await findReader(prisma, playerId), match, stored);
}
