// A fixture is watched by its match's own watch link, which is made when someone first asks.
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { randomToken } from '../core/secrets.ts';
import { removeWatchers } from '../live/presence.ts';
import { changeMatch, type MatchContext } from '../matches/change.ts';
import { changeCompetition } from './change.ts';
import { type Competition, type Draft, fixtureOf } from './competition.ts';
import { loadCompetition } from './store.ts';

export async function findFollowedId(queries: Queries, followToken: string): Promise<string> {
  const wellFormed = /^[\w-]+$/.test(followToken);
  const found = wellFormed && (await queries.competition.findUnique({ where: { followToken }, select: { id: true } }));
  if (!found) throw new Problem('follow_link_not_found');
  return found.id;
}

export async function findFollowed(queries: Queries, followToken: string): Promise<Competition> {
  return loadCompetition(queries, await findFollowedId(queries, followToken));
}

/** In a transaction it holds off the link's withdrawal, which then finds whatever that transaction has made. */
async function requireFollowLink(queries: Queries, followToken: string): Promise<void> {
  const found = await queries.$executeRaw`SELECT FROM competitions WHERE follow_token = ${followToken} FOR SHARE`;
  if (found === 0) throw new Problem('follow_link_not_found');
}

/** A follower names their link, which may have been withdrawn since the competition was read. */
export async function watchFixture(
  context: MatchContext,
  competition: Competition,
  number: string,
  followToken?: string,
): Promise<string> {
  const { matchId } = fixtureOf(competition, number);
  if (!matchId) throw new Problem('not_started', 'That fixture has no match to watch.');
  const { value } = await changeMatch(context, matchId, async ({ match, writes }) => {
    if (followToken && match.watchToken) await requireFollowLink(context.prisma, followToken);
    else if (followToken) writes.push((transaction) => requireFollowLink(transaction, followToken));
    match.watchToken ??= randomToken();
    return match.watchToken;
  });
  return value;
}

/** The watch links go too, since a follower may have kept them. A repeat finishes what a crash cut short. */
export async function revokeFollowLink(
  context: MatchContext,
  id: string,
  check: (draft: Draft) => void = () => {},
): Promise<Competition> {
  const { competition } = await changeCompetition(context, id, (draft) => {
    check(draft);
    draft.competition.followToken = null;
  });
  const watched = await context.prisma.$queryRaw<{ id: string }[]>`
    SELECT id FROM fixtures JOIN matches ON id = ANY (earlier_matches || match_id)
    WHERE competition_id = ${id}::uuid AND watch_token IS NOT NULL`;
  for (const { id: matchId } of watched) {
    await changeMatch(context, matchId, ({ match, writes }) => {
      match.watchToken = null;
      writes.push((transaction) => removeWatchers(transaction, matchId));
    });
  }
  return competition;
}
