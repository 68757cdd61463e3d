// A member's link: the first time it gives the place itself, and afterwards a seat in that place's fixtures.
import type { Context } from '../core/context.ts';
import type { SeatKey } from '../core/db/generated/client.ts';
import { insertRows } from '../core/db/insert.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Caller } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import { digest } from '../core/secrets.ts';
import type { MatchContext } from '../matches/change.ts';
import { findPlayer, startSession } from '../players/auth/sessions.ts';
import { reachableBy } from '../players/blocks.ts';
import { lockPlayers } from '../players/lock.ts';
import { isManaged } from '../players/managed.ts';
import type { SignedIn } from '../players/schemas.ts';
import { deriveKey } from '../players/seats/keys.ts';
import { setLeave } from '../players/seats/leave.ts';
import { admitMember } from './admission.ts';
import { type Asker, changeFor } from './change.ts';
import { type Competition, type Draft, entrantOf, findMember, hasEnded, type Member } from './competition.ts';
import type { MemberLink } from './schemas.ts';
import { isSpare, replaceMember } from './substitutes.ts';

/** One asker is given the same link each time, until it is replaced. A block is refused as if there were no leave. */
export async function makeLinks(
  transaction: Queries,
  { competition, now }: Draft,
  asker: Asker,
  members: Member[],
): Promise<MemberLink[]> {
  const { id: scopeId, inviteToken } = competition;
  const ids = members.map(({ playerId }) => playerId);
  await lockPlayers(transaction, ids);
  const reachable = asker.playerId ? reachableBy(asker.playerId) : { suspended: false };
  const leaves = await transaction.seatLink.findMany({
    where: { playerId: { in: ids }, opponentId: scopeId, allowed: true },
  });
  if (
    leaves.length < ids.length ||
    (await transaction.player.count({ where: { id: { in: ids }, NOT: reachable } })) > 0
  ) {
    throw new Problem('link_not_allowed');
  }
  const keys = new Map(leaves.map(({ playerId, salt }) => [playerId, deriveKey(asker.secret, salt)]));
  const terms = { scope: 'member', scopeId, madeBy: asker.playerId, since: new Date(now), createdAt: new Date(now) };
  const data = [...keys].map(([playerId, key]) => ({ hash: digest(key), playerId, ...terms }));
  await insertRows(transaction, 'seat_keys', data, { skipDuplicates: true });
  return members.map(({ playerId: id, name }) => ({
    id,
    name,
    url: `${asker.origin}/join/${inviteToken}#${keys.get(id)}`,
  }));
}

/** Whether the organiser may make a link that seats this player. Nobody whose sign-in is a host app's gets one. */
export async function setMemberLeave(
  transaction: Queries,
  { settings, clock }: Context,
  competition: Competition,
  member: Member,
  wanted: boolean,
): Promise<void> {
  member.allowsLink = wanted && !isManaged(settings, member);
  await setLeave(transaction, clock(), { playerId: member.playerId, opponentId: competition.id }, member.allowsLink);
}

export async function findMemberKey(queries: Queries, seatKey: string): Promise<SeatKey | null> {
  return queries.seatKey.findUnique({ where: { hash: digest(seatKey), scope: 'member' } });
}

/** A place that nobody has taken is no longer on offer once it has been withdrawn, or the competition has ended. */
export function memberByKey(competition: Competition, key: SeatKey | null): Member {
  const member = key && findMember(competition, key.playerId);
  const hasLapsed = member?.unclaimed && (hasEnded(competition) || entrantOf(competition, member.playerId).withdrawn);
  if (!member || hasLapsed) throw new Problem('seat_key_not_found');
  return member;
}

/** An entry made by the code gives way to a listed place. One that has its own link does not, or the list would lose a member. */
export async function hasOwnPlace(
  queries: Queries,
  competition: Competition,
  listed: Member,
  playerId: string,
): Promise<boolean> {
  if (!findMember(competition, playerId)) return false;
  const entrant = entrantOf(competition, listed.playerId);
  if (!isSpare(competition, playerId, entrant)) return true;
  const isNamedAsPartner = entrant.members.length > 1;
  return !isNamedAsPartner && (await queries.seatKey.count({ where: { playerId, scopeId: competition.id } })) > 0;
}

/** Someone who plays here already. The links that were the place's are now theirs. */
async function claimAsSelf(
  transaction: Queries,
  context: Context,
  draft: Draft,
  listed: Member,
  playerId: string,
): Promise<void> {
  const { competition } = draft;
  if (await hasOwnPlace(transaction, competition, listed, playerId)) throw new Problem('already_entered');
  const member = { ...(await admitMember(transaction, competition, playerId)), receipt: listed.receipt };
  replaceMember(draft, listed, member);
  const [from, opponentId] = [listed.playerId, competition.id];
  await transaction.seatLink.deleteMany({ where: { playerId, opponentId } });
  await transaction.seatLink.updateMany({ where: { playerId: from, opponentId }, data: { playerId } });
  await transaction.seatKey.updateMany({ where: { playerId: from, scopeId: opponentId }, data: { playerId } });
  await setMemberLeave(transaction, context, competition, member, true);
}

/** `player` is whoever is signed in, unless only by a key. `admitNew` refuses if there can be no new player. */
type Claimant = { label: string; player: Caller | null; admitNew(): Promise<void> };

async function claimIfFree(
  context: MatchContext,
  seatKey: string,
  key: SeatKey,
  { label, player, admitNew }: Claimant,
): Promise<SignedIn | null> {
  const { prisma, clock } = context;
  if (!(await prisma.player.count({ where: { id: key.playerId, unclaimed: true } }))) return null;
  if (player?.framed) throw new Problem('frame_session');
  if (!player) await admitNew();

  return changeFor(context, { id: key.scopeId }, async (draft, transaction) => {
    // Read again under the lock: of two who open it at once, the second has only a seat.
    const member = memberByKey(draft.competition, await findMemberKey(transaction, seatKey));
    if (!member.unclaimed) return null;
    const { playerId } = player ?? member;
    if (player) await claimAsSelf(transaction, context, draft, member, playerId);
    else await transaction.player.update({ where: { id: playerId }, data: { unclaimed: false, listed: true } });
    const token = player?.token ?? (await startSession(transaction, clock(), { playerId, label }));
    return { player: await findPlayer(transaction, playerId), token };
  });
}

/** Null unless the key is to a place that nobody has yet taken, or that this very player has. */
export async function claimPlace(context: MatchContext, seatKey: string, claimant: Claimant): Promise<SignedIn | null> {
  const { player } = claimant;
  const key = await findMemberKey(context.prisma, seatKey);
  if (!key) return null;
  const claimed = await claimIfFree(context, seatKey, key, claimant);
  if (claimed || !player) return claimed;
  // Asked last, since it may be a repeat of this request that has just taken the place.
  const isOwn = (await findMemberKey(context.prisma, seatKey))?.playerId === player.playerId;
  return isOwn ? { player: await findPlayer(context.prisma, player.playerId), token: player.token } : null;
}
