import type { Context } from '../core/context.ts';
import { CHANNEL } from '../core/db/broadcast.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Caller } from '../core/http/route.ts';
import { Problem } from '../core/problems.ts';
import type { MatchContext } from '../matches/change.ts';
import { changeMatches } from '../matches/change-many.ts';
import { fitTurnToPlayer } from '../matches/clocks.ts';
import { URGENCY } from '../matches/stored-match.ts';
import { releaseAlerts } from '../notifications/transports.ts';
import { type Absence, awayUntil, currentAbsence, daysLeft } from '../players/absences.ts';
import { lockCaller } from '../players/lock.ts';
import { mailStateOf } from '../players/mail/mailbox.ts';
import { isManaged } from '../players/managed.ts';
import type { NotificationSwitch, Profile, ProfileChange } from '../players/schemas.ts';
import { listCovered } from '../players/seats/scopes.ts';

export async function readProfile({ prisma, settings, clock }: Context, id: string): Promise<Profile> {
  const player = await prisma.player.findUniqueOrThrow({ where: { id }, include: { rating: true, mailbox: true } });
  const { name, quietFrom, quietTo, timeZone, listed, wins, losses, streak, bestStreak, coinsPotted } = player;
  const [absences, now] = [player.absences as Absence[], clock().getTime()];
  const absence = currentAbsence(absences, now);
  const seatUses = await prisma.seatUse.count({ where: { playerId: id, answered: false } });
  return {
    player: { id, name },
    muted: player.muted as NotificationSwitch[],
    quietHours: quietFrom && quietTo ? { from: quietFrom, to: quietTo } : null,
    ...(!quietFrom && player.quietWas !== null && { lastQuietHours: player.quietWas as Profile['lastQuietHours'] }),
    away: { until: absence ? new Date(absence.until).toISOString() : null, daysLeft: daysLeft(absences, now) },
    timeZone,
    listed,
    locale: player.locale,
    sharesLocalTime: player.sharesLocalTime,
    record: { wins, losses, streak, bestStreak, coinsPotted },
    rating: player.rating?.score ?? null,
    waiting: await prisma.seat.count({ where: { playerId: id, urgency: URGENCY.waiting } }),
    hasRecoveryCode: player.recoveryHash !== null,
    ...(settings.SMTP_URL && player.externalId === null && { email: mailStateOf(player.mailbox) }),
    ...(isManaged(settings, player) && { managed: true }),
    ...(seatUses > 0 && { seatUses }),
    publicUrl: settings.PUBLIC_URL ?? null,
  };
}

/** Whoever holds a key may be anyone, so this is built from nothing: a field added above stays out of it. */
export async function readLimitedProfile({ prisma, settings }: Context, caller: Caller): Promise<Profile> {
  const { id, name, locale } = await prisma.player.findUniqueOrThrow({ where: { id: caller.playerId } });
  const matchId = { in: await listCovered(prisma, caller.seats) };
  return {
    player: { id, name },
    muted: [],
    quietHours: null,
    away: { until: null, daysLeft: 0 },
    timeZone: 'UTC',
    listed: false,
    locale,
    sharesLocalTime: false,
    record: { wins: 0, losses: 0, streak: 0, bestStreak: 0, coinsPotted: 0 },
    rating: null,
    waiting: await prisma.seat.count({ where: { playerId: id, urgency: URGENCY.waiting, matchId } }),
    hasRecoveryCode: false,
    byKey: { deviceId: caller.sessionId },
    publicUrl: settings.PUBLIC_URL ?? null,
  };
}

/** Gives a new rev to those of the player's matches that are at least so urgent, since their views have changed. */
export async function raiseRevs(transaction: Queries, id: string, urgency: number): Promise<void> {
  await transaction.$executeRaw`
    WITH raised AS (
      UPDATE matches SET rev = rev + 1
      WHERE id IN (SELECT match_id FROM seats WHERE player_id = ${id}::uuid AND urgency >= ${urgency})
      RETURNING id, rev
    )
    SELECT pg_notify(${CHANNEL}, json_build_object('kind', 'changed', 'matchId', id, 'rev', rev)::text)
    FROM raised WHERE EXISTS (SELECT FROM presence WHERE match_id = raised.id)`;
}

export async function rename(transaction: Queries, id: string, name: string): Promise<void> {
  const { count } = await transaction.player.updateMany({ where: { id, name: { not: name } }, data: { name } });
  if (count > 0) await raiseRevs(transaction, id, URGENCY.ended);
}

async function refitTurns(context: MatchContext, playerId: string): Promise<void> {
  const turns = await context.prisma.seat.findMany({
    where: { playerId, urgency: URGENCY.waiting },
    select: { matchId: true },
  });
  await changeMatches(
    context,
    turns.map(({ matchId }) => matchId),
    fitTurnToPlayer,
  );
}

/** With null, the player is back. */
export async function setAway(context: MatchContext, id: string, until: string | null): Promise<void> {
  await retryOnConflict(() =>
    context.prisma.$transaction(async (transaction) => {
      await lockCaller(transaction, id);
      const known = (await transaction.player.findUniqueOrThrow({ where: { id } })).absences as Absence[];
      const absences = awayUntil(known, context.clock().getTime(), until === null ? null : Date.parse(until));
      await transaction.player.update({ where: { id }, data: { absences } });
      // A shot that is passing the turn to this player just now has to think again.
      await raiseRevs(transaction, id, URGENCY.inPlay);
    }),
  );
  await refitTurns(context, id);
}

/** Switching quiet hours off keeps their times. */
async function quietColumns(
  transaction: Queries,
  id: string,
  hours: Profile['quietHours'],
): Promise<Prisma.PlayerUpdateInput> {
  if (hours) return { quietFrom: hours.from, quietTo: hours.to };
  const { quietFrom: from, quietTo: to } = await transaction.player.findUniqueOrThrow({ where: { id } });
  return { quietFrom: null, quietTo: null, quietWas: from ? { from, to } : undefined };
}

export async function changeProfile(context: MatchContext, id: string, change: ProfileChange): Promise<void> {
  const { prisma, settings } = context;
  const { name, muted, quietHours, timeZone, locale, listed, sharesLocalTime } = change;
  await retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      await lockCaller(transaction, id);
      const quiet = quietHours === undefined ? {} : await quietColumns(transaction, id, quietHours);
      const player = await transaction.player.update({
        where: { id },
        data: { muted: muted && [...new Set(muted)], timeZone, locale, listed, sharesLocalTime, ...quiet },
      });
      if (name === undefined || name === player.name) return;
      if (isManaged(settings, player)) throw new Problem('managed_by_host');
      await rename(transaction, id, name);
    }),
  );
  if (quietHours === undefined && timeZone === undefined) return;
  await refitTurns(context, id);
  await releaseAlerts(prisma, id, context.clock());
  context.wakeWorker();
}
