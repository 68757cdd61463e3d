// What the operator does to players and matches. Each says whether it changed anything, and is logged only if it did.

import { deletePlayer } from '../account/deletion.ts';
import { raiseRevs, rename } from '../account/profile.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type * as Row from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { type Change, changeMatch } from '../matches/change.ts';
import { changeMatches } from '../matches/change-many.ts';
import { strikeOut } from '../matches/seating.ts';
import { hasEnded, type StoredMatch, URGENCY } from '../matches/stored-match.ts';
import { makeRecoveryCode } from '../players/auth/recovery.ts';
import { checkSockets, endSessions } from '../players/auth/sessions.ts';
import { isManaged } from '../players/managed.ts';
import { endKeysOf } from '../players/seats/leave.ts';
import { type AdminContext, logAct } from './acts.ts';

function atomically<Value>({ prisma }: AdminContext, work: (transaction: Queries) => Promise<Value>): Promise<Value> {
  return retryOnConflict(() => prisma.$transaction(work));
}

export function recover(context: AdminContext, player: Row.Player, signOut: boolean): Promise<string> {
  const { id: playerId } = player;
  if (isManaged(context.settings, player)) {
    throw new Problem('managed_by_host', 'HOST_MANAGES_USERS is on, so only the host app can sign this player in.');
  }
  return atomically(context, async (transaction) => {
    if (signOut) await endSessions(transaction, playerId);
    await logAct(transaction, context, { act: 'recover', playerId, detail: signOut ? 'signed out' : undefined });
    return makeRecoveryCode(transaction, context.settings, playerId);
  });
}

export async function renamePlayer(context: AdminContext, player: Row.Player, name: string): Promise<boolean> {
  if (name === player.name) return false;
  await atomically(context, async (transaction) => {
    await rename(transaction, player.id, name);
    await logAct(transaction, context, { act: 'rename', playerId: player.id, detail: `"${player.name}" to "${name}"` });
  });
  return true;
}

export function setBarred(context: AdminContext, { id }: Row.Player, barred: boolean): Promise<boolean> {
  return atomically(context, async (transaction) => {
    const { count } = await transaction.player.updateMany({ where: { id, barred: !barred }, data: { barred } });
    if (count > 0) await logAct(transaction, context, { act: barred ? 'unlist' : 'relist', playerId: id });
    return count > 0;
  });
}

/** Sessions stay, though they are refused: they may be the player's only way back once the suspension is lifted. */
export function setSuspended(context: AdminContext, { id }: Row.Player, suspended: boolean): Promise<boolean> {
  return atomically(context, async (transaction) => {
    const { count } = await transaction.player.updateMany({
      where: { id, suspended: !suspended },
      data: { suspended },
    });
    if (count === 0) return false;
    await transaction.oneTimeCode.deleteMany({ where: { session: { playerId: id } } });
    await transaction.search.deleteMany({ where: { playerId: id } });
    if (suspended) await endKeysOf(transaction, id);
    await checkSockets(transaction, id);
    await raiseRevs(transaction, id, URGENCY.inPlay);
    await logAct(transaction, context, { act: suspended ? 'suspend' : 'unsuspend', playerId: id });
    return true;
  });
}

export function removePlayer(context: AdminContext, { id }: Row.Player): Promise<void> {
  return deletePlayer(context, id, (transaction) => logAct(transaction, context, { act: 'delete', playerId: id }));
}

function voidAndLog(context: AdminContext, change: Change): boolean {
  const { id, status } = change.match;
  if (!strikeOut(change)) return false;
  change.writes.push((transaction) =>
    logAct(transaction, context, { act: 'void', matchId: id, detail: `was ${status}` }),
  );
  return true;
}

export async function voidMatch(
  context: AdminContext,
  matchId: string,
): Promise<{ match: StoredMatch; changed: boolean }> {
  const { match, value: changed } = await changeMatch(context, matchId, (change) => voidAndLog(context, change));
  return { match, changed };
}

/** Returns how many there were. */
export async function voidUnfinished(context: AdminContext, { id: playerId }: Row.Player): Promise<number> {
  const seats = await context.prisma.seat.findMany({ where: { playerId, urgency: { not: URGENCY.ended } } });
  const ids = seats.map(({ matchId }) => matchId);
  const voided = await changeMatches(context, ids, (change) => !hasEnded(change.match) && voidAndLog(context, change));
  return voided.filter(Boolean).length;
}
