// What a turn mail says: the match that it was sent for, and then the others that are waiting.

import { teamOf } from '../../../shared-sim/internal.ts';
import { HOUR } from '../../core/clock.ts';
import { limit } from '../../core/limits.ts';
import { named } from '../../core/text/messages.ts';
import { notificationText } from '../../core/text/notifications.ts';
import { firstDeadline } from '../../matches/clocks.ts';
import { nameIn, teamNames } from '../../matches/links/words.ts';
import { type StoredMatch, seatOf } from '../../matches/stored-match.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import type { Delivery } from '../delivery.ts';
import { findUnread, quote } from '../quotes.ts';
import type { Mail, Part } from './layout.ts';
import type { MailContext } from './mailer.ts';
import { mailText } from './text.ts';
import { isWarning } from './when.ts';

/** Gmail cuts a long mail short, and some readers pay for every byte. */
const MOST_PICTURES = 4;

export type Linked = { match: StoredMatch; url: string };

type Reader = Delivery['reader'];

function rivalsIn(match: StoredMatch, { id, language }: Reader): string {
  return teamNames(language, match, 1 - teamOf(seatOf(match, id).seat));
}

function timeLeft(match: StoredMatch, language: string, now: Date): string {
  const deadline = match.status === 'playing' && firstDeadline(match);
  if (!deadline) return '';
  const hours = Math.max(1, Math.ceil((deadline.getTime() - now.getTime()) / HOUR));
  const say = mailText(language);
  return hours > 48 ? say('daysLeft', { count: Math.ceil(hours / 24) }) : say('hoursLeft', { count: hours });
}

function titleOf(match: StoredMatch, reader: Reader): string {
  const { id, language } = reader;
  const host = seatOf(match, id).pending && match.seats.find((seat) => seat.host);
  if (host) return notificationText(language)('challenges', { name: nameIn(language, host) });
  return mailText(language)('against', { names: rivalsIn(match, reader) });
}

async function partsOf(
  context: MailContext,
  reader: Reader,
  { match, url }: Linked,
  words: string[],
  hasPicture: boolean,
): Promise<Part[]> {
  const say = mailText(reader.language);
  const seat = seatOf(match, reader.id);
  const mayQuote = hasUnread(seat, 'message') && !reader.muted.includes('message');
  const unread = mayQuote && (await findUnread(context.prisma, match.id, reader));
  const jpeg = hasPicture && (await context.drawBoard(match, seat.seat));
  const [title, ...sentences] = words.filter(Boolean);
  const parts: Part[] = [{ is: 'heading', text: title }];
  if (sentences.length > 0) parts.push({ is: 'sentence', text: sentences.join(' ') });
  if (unread) parts.push({ is: 'quote', text: quote(unread, true) });
  if (jpeg) parts.push({ is: 'picture', text: say('board'), url, jpeg });
  return [...parts, { is: 'button', text: say(match.status === 'playing' ? 'play' : 'open'), url }];
}

/** `linked` begins with the delivery's own match. `more` is how many others wait beyond those. */
export async function writeTurnMail(
  context: MailContext,
  delivery: Delivery,
  { linked, more, stopUrl }: { linked: Linked[]; more: number; stopUrl: string },
): Promise<Mail> {
  const { reader } = delivery;
  const { language } = reader;
  const [say, now] = [mailText(language), context.clock()];
  const { title, body } = delivery.wordsAt(now);
  const sections = linked.map((each, index) => {
    const left = index === 0 && isWarning(delivery) ? '' : timeLeft(each.match, language, now);
    const words = index === 0 ? [title, body, left] : [titleOf(each.match, reader), left];
    return partsOf(context, reader, each, words, index < MOST_PICTURES);
  });
  const parts = (await Promise.all(sections)).flat();
  if (more > 0) parts.push({ is: 'sentence', text: say('more', { count: more }) });
  parts.push(
    {
      is: 'small',
      text: `${say('sentFor', { name: named(reader.name, language) })} ${say('keepLink', { days: limit.mailKeyDays })}`,
    },
    { is: 'link', text: say('stop'), url: stopUrl },
  );
  const isAboutOne = linked.length === 1 || isWarning(delivery);
  const subject = isAboutOne ? say('subject', { title, body }) : say('several', { count: linked.length + more });
  return { language, subject, parts };
}
