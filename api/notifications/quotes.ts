// What a notification says of messages. Jobs hold no text, so one that has been read or deleted is never sent.
import type { Queries } from '../core/db/queries.ts';
import { messages, named } from '../core/text/messages.ts';
import { textOf } from '../core/text/phrases.ts';
import { findSeat, type StoredMatch } from '../matches/stored-match.ts';
import { reachableBy } from '../players/blocks.ts';
import { shorten } from '../players/text.ts';
import { findMessage, type Reader, type StoredMessage, WITH_WRITER } from '../social/messages/conversation.ts';
import type { Message } from '../social/messages/schemas.ts';
import type { Words } from './kinds/define.ts';

const quoteText = messages('quote', { line: '{name}: {text}', yourTurn: 'Your turn' });

/** Of a push's 3,993 bytes, at three a code unit. As much again is for its own words, which may hold long names. */
const QUOTED_CODE_UNITS = 400;
const NAME_CODE_UNITS = 60;
const MOST_QUOTED = 3;

/** What a player has yet to read in a match, newest first. */
export type Unread = { messages: StoredMessage[]; language: string };

export async function findUnread(
  queries: Queries,
  matchId: string,
  reader: Reader,
  since?: Date,
): Promise<Unread | null> {
  const messages = await queries.message.findMany({
    where: { matchId, unreadBy: { has: reader.id }, player: reachableBy(reader.id), createdAt: { gte: since } },
    include: WITH_WRITER,
    orderBy: { createdAt: 'desc' },
    take: MOST_QUOTED,
  });
  return messages.length > 0 ? { messages, language: reader.language } : null;
}

function cut(text: string, codeUnits: number): string {
  return text.length > codeUnits ? `${shorten(text, codeUnits, codeUnits - 1)}…` : text;
}

/** The newest, cut to fit, after as many of those before it as fit whole. */
export function quote({ messages, language }: Unread, withNames: boolean): string {
  const lines = messages.map((message) => {
    const name = named(cut(message.player.name, NAME_CODE_UNITS), language);
    const text = cut(textOf(message, language), QUOTED_CODE_UNITS - (withNames ? name.length : 0));
    return withNames ? quoteText(language)('line', { name, text: named(text, language) }) : text;
  });
  while (lines.length > 1 && lines.join('\n').length > QUOTED_CODE_UNITS) lines.pop();
  return lines.reverse().join('\n');
}

/** A push replaces the last one for its match, so each carries what is still unread. */
export function withQuotes({ title, body }: Words, unread: Unread): Words {
  return { title: cut(title, 2 * NAME_CODE_UNITS), body: `${cut(body, QUOTED_CODE_UNITS)}\n${quote(unread, true)}` };
}

/** A push for messages alone. It may replace "Your turn" on the device, so it says that again while it is true. */
export function quotesAlone(unread: Unread, match: StoredMatch, playerId: string, tellsTurn: boolean): Words {
  const { messages, language } = unread;
  const hasTurn = match.status === 'playing' && findSeat(match, playerId)?.seat === match.state.turn;
  if (hasTurn && tellsTurn) return { title: quoteText(language)('yourTurn'), body: quote(unread, true) };
  const [{ player }] = messages;
  const isOneVoice = messages.every(({ playerId }) => playerId === player.id);
  return { title: player.name, body: quote(unread, !isOneVoice) };
}

type HostQuote = { body: string; message: Pick<Message, 'id' | 'player' | 'text' | 'phrase'> };

/** A host app gets each message whole. Null if it is gone. */
export async function quoteForHost(queries: Queries, id: string, reader: Reader): Promise<HostQuote | null> {
  const stored = await findMessage(queries, id, reader.id);
  if (!stored) return null;
  const text = textOf(stored, reader.language);
  return { body: text, message: { id, player: stored.player, text, phrase: stored.phrase as Message['phrase'] } };
}
