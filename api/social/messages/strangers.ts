// Two who met in Quick match have only set phrases until both agree to more. It is kept by the pair, not by the match,
// so that a rematch or a challenge is no way round it.
import type { Context } from '../../core/context.ts';
import type { Queries } from '../../core/db/queries.ts';
import { type Change, changeMatch, type Effects, type MatchContext } from '../../matches/change.ts';
import { type StoredMatch, seatOf } from '../../matches/stored-match.ts';
import type { Terms } from './schemas.ts';

const playersOf = ({ seats }: StoredMatch): string[] => seats.flatMap(({ playerId }) => playerId ?? []);

async function introduce(transaction: Queries, [first, second]: string[]): Promise<void> {
  const friendly = { rated: false, seats: { some: { playerId: second } } };
  if (await transaction.seat.findFirst({ where: { playerId: first, match: friendly } })) return;
  const data = [
    { playerId: first, otherId: second },
    { playerId: second, otherId: first },
  ];
  await transaction.stranger.createMany({ data, skipDuplicates: true });
}

export function noteStrangers({ match, events }: Change): Effects {
  const isPaired = events.some((event) => event.type === 'created' && event.origin === 'quick');
  return isPaired ? { writes: [(transaction) => introduce(transaction, playersOf(match))] } : {};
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
  const strangers = await findPair(prisma, match, playerId);
  return { allows: !strangers || (strangers.youAgree && strangers.theyAgree) ? 'text' : 'phrases', strangers };
}

/** It is a change to the match, so that the other's page hears of it. */
export async function consent(
  context: MatchContext,
  matchId: string,
  playerId: string,
  agreed: boolean,
): Promise<Terms> {
  const { match } = await changeMatch(context, matchId, async ({ match, writes }) => {
    seatOf(match, playerId);
    const pair = await findPair(context.prisma, match, playerId);
    if (!pair || pair.youAgree === agreed) return;
    const where = { playerId, otherId: { in: playersOf(match) } };
    writes.push((transaction) => transaction.stranger.updateMany({ where, data: { agreed } }));
  });
  return termsOf(context, match, playerId);
}
