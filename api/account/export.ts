import { exportCompetitions } from '../competitions/players-data.ts';
import type { Context } from '../core/context.ts';
import type { Identity } from '../core/http/route.ts';
import { loadMatches, readRecords } from '../matches/store.ts';
import { viewOf } from '../matches/view.ts';
import type { Absence } from '../players/absences.ts';
import { listDevices } from '../players/auth/devices.ts';
import { exportMailbox } from '../players/mail/mailbox.ts';
import { exportAttempts } from '../rankings/daily/attempts.ts';
import { listBlocked } from '../social/blocks.ts';
import { exportMessages, exportOtherMessages } from '../social/messages/personal-data.ts';
import { listReactions } from '../social/reactions.ts';
import { readProfile } from './profile.ts';

/** A batch ends at either, so that it is never large to hold, nor long to make. */
const AT_ONCE = { matches: 25, actions: 500 };

type Listed = { id: string; seq: number };

function* inBatches(listed: Listed[]): Generator<Listed[]> {
  for (let start = 0, end = 0; start < listed.length; start = end) {
    for (let actions = 0; end < listed.length && end - start < AT_ONCE.matches && actions < AT_ONCE.actions; end++) {
      actions += listed[end].seq;
    }
    yield listed.slice(start, end);
  }
}

/** The items of a JSON array. */
async function* exportMatches(context: Context, playerId: string): AsyncGenerator<string> {
  const { prisma } = context;
  const listed = await prisma.$queryRaw<Listed[]>`
    SELECT match_id AS id, (SELECT seq FROM matches WHERE id = match_id) FROM seats
    WHERE player_id = ${playerId}::uuid ORDER BY match_id`;
  let separator = '';
  for (const batch of inBatches(listed)) {
    const ids = batch.map(({ id }) => id);
    const reacted = await prisma.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT match_id AS id FROM reactions WHERE match_id = ANY (${ids}::uuid[])`;
    const matches = await loadMatches(prisma, ids);
    const records = await readRecords(prisma, matches);
    let piece = '';
    for (const [index, match] of matches.entries()) {
      const reactions = reacted.some(({ id }) => id === match.id) ? await listReactions(prisma, match.id) : [];
      const messages = match.hadMessages ? await exportMessages(prisma, match, playerId) : [];
      const view = viewOf(context, match, playerId);
      piece += `${separator}\n${JSON.stringify({ view, record: records[index], reactions, messages })}`;
      separator = ',';
      // A conversation may be very long.
      if (match.hadMessages || index === matches.length - 1) {
        yield piece;
        piece = '';
      }
    }
  }
}

/** Everything kept about a player, as one JSON document that is made a few matches at a time. */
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
  yield* exportMatches(context, playerId);
  yield '\n]}\n';
}
