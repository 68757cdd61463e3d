import { exportCompetitions } from '../competitions/players-data.ts';
import type { Context } from '../core/context.ts';
import type { Identity } from '../core/http/route.ts';
import { loadMatches, readRecord } from '../matches/store.ts';
import { viewOf } from '../matches/view.ts';
import type { Absence } from '../players/absences.ts';
import { listDevices } from '../players/auth/devices.ts';
import { exportMailbox } from '../players/mail/mailbox.ts';
import { exportAttempts } from '../rankings/daily/attempts.ts';
import { listBlocked } from '../social/blocks.ts';
import { exportMessages, exportOtherMessages } from '../social/messages/personal-data.ts';
import { listReactions } from '../social/reactions.ts';
import { readProfile } from './profile.ts';

const MATCHES_AT_ONCE = 50;

/** Everything kept about a player, as one JSON document that is made a match at a time. */
export async function* exportPlayer(context: Context, identity: Identity): AsyncGenerator<string> {
  const { prisma, clock } = context;
  const { playerId } = identity;
  const head = {
    exportedAt: clock(),
    profile: await readProfile(context, playerId),
    devices: await listDevices(context, identity),
    ...(await exportMailbox(prisma, playerId)),
    blocked: await listBlocked(prisma, playerId),
    seatLinks: await prisma.seatLink.findMany({
      where: { playerId },
      omit: { playerId: true, salt: true },
      orderBy: { opponentId: 'asc' },
    }),
    seatUses: await prisma.seatUse.findMany({
      where: { playerId },
      select: { scope: true, scopeId: true, label: true, takenAt: true, answered: true },
      orderBy: { takenAt: 'asc' },
    }),
    absences: ((await prisma.player.findUniqueOrThrow({ where: { id: playerId } })).absences as Absence[]).map(
      ({ from, until }) => ({ from: new Date(from), until: new Date(until) }),
    ),
    alertAllowances: await prisma.alertQuota.findMany({ where: { playerId }, omit: { playerId: true } }),
    computerWins: await prisma.computerTotal.findMany({ where: { playerId }, select: { level: true, wins: true } }),
    opponents: await prisma.opponent.findMany({ where: { playerId }, omit: { playerId: true, filed: true } }),
    pairMatches: await prisma.pairMatch.findMany({ where: { playerId }, omit: { playerId: true, replayed: true } }),
    ratingMoves: await prisma.ratingMove.findMany({ where: { playerId }, omit: { playerId: true } }),
    // Not those about them, which would give the reporters away.
    reportsMade: await prisma.report.findMany({
      where: { reporterId: playerId },
      select: { playerId: true, matchId: true, reason: true, createdAt: true, closedAt: true },
      orderBy: { createdAt: 'asc' },
    }),
    operatorActs: await prisma.operatorAct.findMany({
      where: { playerId, act: { not: 'close' } },
      select: { at: true, act: true, detail: true },
      orderBy: { at: 'asc' },
    }),
    ...(await exportOtherMessages(prisma, playerId)),
  };
  yield `${JSON.stringify(head).slice(0, -1)},"dailyBoards":[`;
  yield* exportAttempts(prisma, playerId);
  yield '],"competitions":[';
  yield* exportCompetitions(context, playerId);
  yield '],"matches":[';

  const seats = await prisma.seat.findMany({ where: { playerId }, select: { matchId: true } });
  let separator = '';
  for (let start = 0; start < seats.length; start += MATCHES_AT_ONCE) {
    const ids = seats.slice(start, start + MATCHES_AT_ONCE).map(({ matchId }) => matchId);
    for (const match of await loadMatches(prisma, ids)) {
      const view = viewOf(context, match, playerId);
      const [record, reactions] = [await readRecord(prisma, match), await listReactions(prisma, match.id)];
      const messages = await exportMessages(prisma, match, playerId);
      yield `${separator}\n${JSON.stringify({ view, record, reactions, messages })}`;
      separator = ',';
    }
  }
  yield '\n]}\n';
}
