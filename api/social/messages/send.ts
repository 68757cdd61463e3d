// Saying something is a change to the match. So it cannot cross with a change of seats, and is told like any event.

import { randomUUID } from 'node:crypto';
import { MESSAGE_PHRASES } from '../../../common/phrases.ts';
import { publish } from '../../core/db/broadcast.ts';
import { lockKey, type Queries } from '../../core/db/queries.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { because } from '../../core/refusals.ts';
import { digest } from '../../core/secrets.ts';
import { phraseIn } from '../../core/text/phrases.ts';
import { type Change, changeMatch, type Effects, type MatchContext } from '../../matches/change.ts';
import { type StoredMatch, type StoredSeat, seatOf } from '../../matches/stored-match.ts';
import { findCutOff } from '../../players/blocks.ts';
import { lockCaller } from '../../players/lock.ts';
import { conversationOf, findReader, messageFor, type StoredMessage, WITH_WRITER } from './conversation.ts';
import type { Message, NewMessage } from './schemas.ts';
import { termsOf } from './strangers.ts';

/** The text may be too long for a NOTIFY, so each node that has the match open reads it for itself. */
export type MessageBroadcast = { kind: 'said'; matchId: string; messageId: string };

type Words = Pick<StoredMessage, 'text' | 'phrase'>;
type Draft = Omit<StoredMessage, 'player' | 'conversationId'>;

async function allowedWords(
  context: MatchContext,
  match: StoredMatch,
  playerId: string,
  sent: NewMessage,
): Promise<Words> {
  const { allows } = await termsOf(context, match, playerId);
  const { text = '' } = sent;
  if (allows === 'nothing') throw new Problem('messages_off');
  if (allows === 'text' && text) return { text, phrase: null };
  const phrase = sent.phrase ?? phraseIn(MESSAGE_PHRASES, text);
  if (!phrase) throw new Problem('phrases_only');
  return { text: null, phrase };
}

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

  const open = await transaction.$queryRaw<{ matchId: string }[]>`
    SELECT DISTINCT match_id AS "matchId" FROM presence JOIN matches ON matches.id = match_id
    WHERE player_id = ANY (${draft.audience}::uuid[]) AND coalesce(conversation_id, match_id) = ${conversationId}::uuid`;
  for (const matchId of new Set([draft.matchId, ...open.map((row) => row.matchId)])) {
    await publish<MessageBroadcast>(transaction, { kind: 'said', matchId, messageId: draft.id });
  }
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
  playerId: string,
  sent: NewMessage,
  key?: string,
): Promise<Message> {
  const { prisma } = context;
  const keyHash = key === undefined ? null : digest(`${playerId} ${key}`);
  const { match, value: id } = await changeMatch(context, matchId, async ({ match, now, events, writes }) => {
    const writer = seatOf(match, playerId);
    const earlier = keyHash && (await prisma.message.findUnique({ where: { keyHash }, include: WITH_WRITER }));
    if (earlier) {
      if (!isRepeat(earlier, match.id, sent)) throw new Problem('key_reused');
      return earlier.id;
    }
    const words = await allowedWords(context, match, playerId, sent);
    if ((await prisma.message.count({ where: { matchId: match.id, playerId } })) >= limit.messagesPerMatch) {
      throw new Problem('limit_reached', because('messages', { most: limit.messagesPerMatch }));
    }
    const listeners = await findListeners(prisma, match, writer);
    const unreadBy = listeners.map((seat) => seat.playerId as string);
    const draft: Draft = {
      id: randomUUID(),
      matchId: match.id,
      playerId,
      seq: Math.min(sent.seq ?? match.seq, match.seq),
      ...words,
      audience: [playerId, ...unreadBy],
      unreadBy,
      keyHash,
      createdAt: now,
    };
    writes.push((transaction) => store(transaction, draft));
    events.push({ type: 'message', by: writer.seat, to: listeners.map(({ seat }) => seat), messageId: draft.id });
    return draft.id;
  });
  const stored = await prisma.message.findUniqueOrThrow({ where: { id }, include: WITH_WRITER });
  return messageFor(await findReader(prisma, playerId), match, stored);
}

/**
 * What the host of a match for two writes before anyone has come is written to the guest, and goes with the invite. That
 * seat is taken once and for good. In doubles, where seats change hands, nobody is given what was said before they came.
 */
export function passOnGreetings({ match, before, events }: Change): Effects {
  const joined = events.find((event) => event.type === 'joined');
  if (!joined || match.seats.length !== 2 || before.seats[joined.by].playerId) return {};
  const guest = { push: match.seats[joined.by].playerId as string };
  const data = { audience: guest, unreadBy: guest };
  return { writes: [(transaction) => transaction.message.updateMany({ where: { matchId: match.id }, data })] };
}
