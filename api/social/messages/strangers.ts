// Two who met in Quick match, or by a short code that the host has not confirmed, have only set phrases until both agree
// to more. It is kept by the pair, not by the match, so that a rematch or a challenge is no way round it.

import type { Phrase } from '../../../common/phrases.ts';
import type { Context } from '../../core/context.ts';
import type { Queries } from '../../core/db/queries.ts';
import { Problem } from '../../core/problems.ts';
import { phraseIn } from '../../core/text/phrases.ts';
import { type Change, changeMatch, type Effects, type MatchContext } from '../../matches/change.ts';
import { type StoredMatch, seatOf } from '../../matches/stored-match.ts';
import { confirmedIn, confirmGuests } from '../../matches/unconfirmed.ts';
import type { Terms } from './schemas.ts';

const playersOf = ({ seats }: StoredMatch): string[] => seats.flatMap(({ playerId }) => playerId ?? []);

/** A guest who came by the code has agreed, by coming. */
async function introduce(transaction: Queries, match: StoredMatch): Promise<void> {
  const [first, second] = playersOf(match);
  const friendly = { id: { not: match.id }, rated: false, seats: { some: { playerId: second } } };
  if (await transaction.seat.findFirst({ where: { playerId: first, match: friendly } })) return;
  const data = [
    { playerId: first, otherId: second, agreed: match.seats[0].unconfirmed },
    { playerId: second, otherId: first, agreed: match.seats[1].unconfirmed },
  ];
  await transaction.stranger.createMany({ data, skipDuplicates: true });
}

/** Unless the guest has since kept to set phrases, the host was the last who had to agree. */
async function acquaint(transaction: Queries, match: StoredMatch, guestId: string): Promise<void> {
  const pair = { in: playersOf(match) };
  if (await transaction.stranger.count({ where: { playerId: guestId, otherId: pair, agreed: true } })) {
    await transaction.stranger.deleteMany({ where: { playerId: pair, otherId: pair } });
  }
}

export function noteStrangers(change: Change): Effects {
  const { match, events } = change;
  if (match.seats.length !== 2) return {};
  const haveMet = events.some(
    (event) =>
      (event.type === 'created' && event.origin === 'quick') ||
      (event.type === 'joined' && match.seats[event.by].unconfirmed),
  );
  if (haveMet) return { writes: [(transaction) => introduce(transaction, match)] };
  return {
    writes: confirmedIn(change).map(
      ({ playerId }) =>
        (transaction) =>
          acquaint(transaction, match, playerId as string),
    ),
  };
}

/** Two who have passed an invite between them have other ways to talk already. */
async function findPair(queries: Queries, match: StoredMatch, playerId: string): Promise<Terms['strangers']> {
  if (match.seats.length !== 2 || match.code !== null) return null;
  const pair = { in: playersOf(match) };
  const rows = await queries.stranger.findMany({ where: { playerId: pair, otherId: pair } });
  if (rows.length === 0) return null;
  const agreed = rows.filter((row) => row.agreed);
  return {
    youAgree: agreed.some((row) => row.playerId === playerId),
    theyAgree: agreed.some((row) => row.otherId === playerId),
  };
}

export async function termsOf({ prisma, settings }: Context, match: StoredMatch, playerId: string): Promise<Terms> {
  if (!settings.MESSAGES) return { allows: 'nothing', strangers: null };
  if (seatOf(match, playerId).unconfirmed) return { allows: 'phrases', strangers: null };
  const strangers = await findPair(prisma, match, playerId);
  return { allows: !strangers || (strangers.youAgree && strangers.theyAgree) ? 'text' : 'phrases', strangers };
}

/** What was sent, as it is to be stored. Where only set phrases are allowed, a text must be one of `phrases`. */
export function allowedWords<Name extends Phrase>(
  { allows }: Terms,
  phrases: Record<Name, string>,
  sent: { text?: string | null; phrase?: Name },
): { text: string; phrase?: undefined } | { text: null; phrase: Name } {
  if (allows === 'nothing') throw new Problem('messages_off');
  if (allows === 'text' && sent.text) return { text: sent.text };
  const phrase = sent.phrase ?? phraseIn(phrases, sent.text ?? '');
  if (!phrase) throw new Problem('phrases_only');
  return { text: null, phrase };
}

/** It is a change to the match, so that the other's page hears of it. */
export async function consent(
  context: MatchContext,
  matchId: string,
  playerId: string,
  agreed: boolean,
): Promise<Terms> {
  const { match } = await changeMatch(context, matchId, async ({ match, writes }) => {
    if (seatOf(match, playerId).host && agreed) confirmGuests(match);
    const pair = await findPair(context.prisma, match, playerId);
    if (!pair || pair.youAgree === agreed) return;
    const where = { playerId, otherId: { in: playersOf(match) } };
    writes.push((transaction) => transaction.stranger.updateMany({ where, data: { agreed } }));
  });
  return termsOf(context, match, playerId);
}
