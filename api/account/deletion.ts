import { forgetInCompetitions, leaveCompetitions } from '../competitions/players-data.ts';
import { Outraced, retryOnConflict } from '../core/db/errors.ts';
import { Prisma } from '../core/db/generated/client.ts';
import type { Queries } from '../core/db/queries.ts';
import type { Change, MatchContext } from '../matches/change.ts';
import { changeMatches } from '../matches/change-many.ts';
import { resign } from '../matches/play.ts';
import { giveUpSeat } from '../matches/seating.ts';
import { findSeat, URGENCY } from '../matches/stored-match.ts';
import { endSessions } from '../players/auth/sessions.ts';
import { lockPlayers } from '../players/lock.ts';
import { endKeysOf } from '../players/seats/leave.ts';
import { eraseMessages } from '../social/messages/personal-data.ts';
import { forgetPairs } from '../social/pairs/filing.ts';
import { rename } from './profile.ts';

const FORMER_NAME = 'Former player';

async function findFirstPlayer(queries: Queries): Promise<string | undefined> {
  return (await queries.player.findFirst({ orderBy: [{ createdAt: 'asc' }, { id: 'asc' }], select: { id: true } }))?.id;
}

/** A guest who leaves before the start frees a seat. That must not cancel the match for the others. */
function leave(change: Change, playerId: string): void {
  const { match } = change;
  const seat = findSeat(match, playerId);
  if (!seat) return;
  if (match.status === 'open' && match.code !== null && !seat.host) giveUpSeat(change, seat);
  else resign(change, seat, 'left');
}

/**
 * Removes everything that a player told us or earned. Their seats stay, under no name, so that opponents keep their
 * matches. The sessions go last, so that a deletion that was cut short can be asked for again.
 * `alongside` commits with them.
 */
export async function deletePlayer(
  context: MatchContext,
  playerId: string,
  alongside?: (transaction: Queries) => Promise<unknown>,
): Promise<void> {
  const { prisma, clock } = context;
  const unfinished = { playerId, urgency: { not: URGENCY.ended } };
  await retryOnConflict(async () => {
    await leaveCompetitions(context, playerId);
    const ids = (await prisma.seat.findMany({ where: unfinished, select: { matchId: true } })).map(
      (seat) => seat.matchId,
    );
    await changeMatches(context, ids, (change) => leave(change, playerId));
    await prisma.$transaction(async (transaction) => {
      // From here nobody can seat them. A match that was made since the look above is left on the next try.
      await lockPlayers(transaction, [playerId]);
      if (await transaction.seat.findFirst({ where: unfinished })) throw new Outraced();
      await forgetInCompetitions(transaction, playerId);
      await transaction.$executeRaw`
        UPDATE matches SET rev = rev + 1, question = CASE
          WHEN (question->>'seat')::int = seats.seat THEN NULL
          ELSE jsonb_set(question #- '{answer,phrase}', '{answer,text}', 'null') END
        FROM seats WHERE seats.match_id = matches.id AND seats.player_id = ${playerId}::uuid
          AND seats.seat IN ((question->>'seat')::int, (question->'answer'->>'seat')::int)`;
      // Their questions have gone, so nobody is left with one to answer.
      await transaction.$executeRaw`
        UPDATE seats SET notes = nullif(jsonb_path_query_array(seats.notes, '$[*] ? (@.type != "asked")'), '[]')
        FROM seats own JOIN matches ON id = own.match_id AND question IS NULL
        WHERE own.player_id = ${playerId}::uuid AND seats.match_id = own.match_id AND seats.notes IS NOT NULL`;
      await transaction.$executeRaw`
        DELETE FROM reactions USING seats
        WHERE seats.player_id = ${playerId}::uuid AND (reactions.match_id, reactions.seat) = (seats.match_id, seats.seat)`;
      await eraseMessages(transaction, playerId);
      await endKeysOf(transaction, playerId);
      await transaction.seatLink.deleteMany({ where: { OR: [{ playerId }, { opponentId: playerId }] } });
      // Uses of the links that they sent stay, or leaving would be a way to keep a result from being struck out.
      await transaction.seatUse.deleteMany({ where: { playerId } });
      await transaction.block.deleteMany({ where: { OR: [{ playerId }, { blockedId: playerId }] } });
      await transaction.alertQuota.deleteMany({ where: { OR: [{ playerId }, { fromId: playerId }] } });
      await transaction.seat.updateMany({ where: { playerId }, data: { notes: Prisma.DbNull, cleared: false } });
      await forgetPairs(transaction, playerId);
      await transaction.opponent.deleteMany({ where: { OR: [{ playerId }, { opponentId: playerId }] } });
      await transaction.rating.deleteMany({ where: { playerId } });
      await transaction.ratingMove.deleteMany({ where: { playerId } });
      // An open report goes when it is closed, or leaving would be a way to be rid of it.
      await transaction.report.deleteMany({
        where: { closedAt: { not: null }, OR: [{ playerId }, { reporterId: playerId }] },
      });
      await transaction.operatorAct.updateMany({ where: { playerId }, data: { detail: null } });
      await transaction.computerWin.deleteMany({ where: { playerId } });
      await transaction.computerTotal.deleteMany({ where: { playerId } });
      await transaction.dailyAttempt.deleteMany({ where: { playerId } });
      await transaction.search.deleteMany({ where: { playerId } });
      await rename(transaction, playerId, FORMER_NAME);
      // Backups know a site by its first player, who must stay the first.
      const isFirst = (await findFirstPlayer(transaction)) === playerId;
      await transaction.player.update({
        where: { id: playerId },
        data: {
          deleted: true,
          createdAt: isFirst ? new Date(0) : clock(),
          externalId: null,
          recoveryHash: null,
          nextRecoveryHashes: [],
          muted: [],
          quietFrom: null,
          quietTo: null,
          quietWas: Prisma.DbNull,
          absences: [],
          timeZone: 'UTC',
          locale: null,
          listed: false,
          sharesLocalTime: false,
          barred: false,
          suspended: false,
          wins: 0,
          losses: 0,
          streak: 0,
          bestStreak: 0,
          coinsPotted: 0,
        },
      });
      await endSessions(transaction, playerId);
      await alongside?.(transaction);
    });
  });
}

const UNCLAIMED_AT_ONCE = 100;

/** A name from a list is kept only while it has a place in a competition. Most never had a match, and leave nothing else. */
export async function deleteUnclaimed(context: MatchContext): Promise<void> {
  const { player } = context.prisma;
  const where = { unclaimed: true, deleted: false, entries: { none: {} } };
  await player.updateMany({ where: { ...where, seats: { none: {} } }, data: { deleted: true, name: FORMER_NAME } });
  for (const { id } of await player.findMany({ where, take: UNCLAIMED_AT_ONCE })) await deletePlayer(context, id);
}
