import { randomUUID } from 'node:crypto';
import { findMember, requireMember } from '../competitions/competition.ts';
import { loadCompetition } from '../competitions/store.ts';
import type { Context } from '../core/context.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type * as Row from '../core/db/generated/client.ts';
import { Prisma } from '../core/db/generated/client.ts';
import { lockKey, type Queries } from '../core/db/queries.ts';
import { Problem } from '../core/problems.ts';
import { digest, isUuid } from '../core/secrets.ts';
import { textOf } from '../core/text/phrases.ts';
import { loadMatches, loadOwnMatch } from '../matches/store.ts';
import { findSeat, type StoredMatch, seatOf } from '../matches/stored-match.ts';
import { questionFor } from '../matches/view.ts';
import { lockPlayers } from '../players/lock.ts';
import { matchesOpenedBy } from '../players/seats/scopes.ts';
import { LISTED } from '../rankings/routes.ts';
import { findMessage } from '../social/messages/conversation.ts';
import { type AdminContext, logAct } from './acts.ts';
import type { NewReport } from './schemas.ts';

export type ListedReport = Pick<Row.Report, 'id' | 'matchId' | 'messageId' | 'reason' | 'quote' | 'byKey'> & {
  createdAt: string;
  closedAt: string | null;
  reporter: { id: string; name: string };
  player: { id: string; name: string; nameThen: string };
};

type Evidence = Pick<Row.Report, 'name'> & Partial<Pick<Row.Report, 'matchId' | 'quote' | 'byKey'>>;

/** The question or the answer that a player wrote, as far as the reporter was shown it. */
function quoteQuestion(match: StoredMatch, reporterId: string, playerId: string): string | null {
  const question = questionFor(seatOf(match, reporterId).seat, match.question, 'en');
  const seat = findSeat(match, playerId)?.seat;
  return [question, question?.answer].find((part) => part && part.seat === seat)?.text || null;
}

/** Calls, reactions and offers keep no author, so it is enough that a key had the seat while the match lasted. */
async function actedByKey(queries: Queries, match: StoredMatch, playerId: string): Promise<boolean> {
  const moves = { matchId: match.id, seat: seatOf(match, playerId).seat, seatUse: { not: null } };
  const messages = { matchId: match.id, playerId, byKey: true };
  const held = await queries.$queryRaw<unknown[]>`
    SELECT matches.id FROM ${matchesOpenedBy(Prisma.sql`player_id = ${playerId}::uuid`)} WHERE matches.id = ${match.id}::uuid`;
  return (
    held.length + (await queries.action.count({ where: moves })) + (await queries.message.count({ where: messages })) >
    0
  );
}

/** Its name and the reasons for its awards are all that is written on a competition's page, beside names. */
async function findInCompetition(
  queries: Queries,
  reporterId: string,
  playerId: string,
  id: string,
): Promise<Evidence> {
  const competition = await loadCompetition(queries, id);
  requireMember(competition, reporterId);
  const { organiser, name, fixtures } = competition;
  const member = findMember(competition, playerId);
  const player = organiser?.playerId === playerId ? organiser : member?.deleted ? undefined : member;
  if (!player || playerId === reporterId)
    throw new Problem('player_not_found', 'There is no such other player in this competition.');
  const reasons = fixtures.flatMap(({ awardedBy, reason }) => (awardedBy === playerId && reason) || []);
  const written = [...(player === organiser ? [name] : []), ...new Set(reasons)];
  return { name: player.name, quote: written.join(' / ') || null };
}

/** Only someone whom the reporter has been shown: across a board, in a competition, or on a list. */
async function findReported(queries: Queries, reporterId: string, report: NewReport): Promise<Evidence> {
  const { playerId: id, matchId, competitionId } = report;
  if (competitionId && !matchId) return findInCompetition(queries, reporterId, id, competitionId);
  const match = matchId ? await loadOwnMatch(queries, matchId, reporterId) : null;
  const shown = matchId
    ? { seats: { some: { matchId } } }
    : { ...LISTED, OR: [{ rating: { isNot: null } }, { computerTotals: { some: {} } }] };
  const player = await queries.player.findFirst({ where: { id, deleted: false, ...shown } });
  if (player && player.id !== reporterId) {
    if (!match) return { name: player.name, quote: null };
    return {
      name: player.name,
      quote: quoteQuestion(match, reporterId, id),
      byKey: await actedByKey(queries, match, player.id),
    };
  }
  throw new Problem('player_not_found', `There is no such other player ${matchId ? 'in this match' : 'on the lists'}.`);
}

/** Its writer may have left the lobby since. The text is copied, as a report outlives its match. */
async function findQuoted(
  queries: Queries,
  reporterId: string,
  messageId: string,
  playerId: string,
): Promise<Evidence> {
  const message = await findMessage(queries, messageId, reporterId);
  if (message?.playerId !== playerId || playerId === reporterId) throw new Problem('message_not_found');
  return { name: message.player.name, matchId: message.matchId, quote: textOf(message, 'en'), byKey: message.byKey };
}

/** Returns its id. The same key, or the same words while the first is still open, make no second report. */
export function makeReport(
  { prisma, clock }: Context,
  reporterId: string,
  report: NewReport,
  key?: string,
): Promise<string> {
  const keyHash = key === undefined ? undefined : digest(`${reporterId} ${key}`);
  const { playerId, reason, messageId = null, matchId = null } = report;
  const same = { reporterId, playerId, reason, messageId, ...(!messageId && { matchId }) };

  async function makeOnce(transaction: Queries): Promise<string> {
    // Or two that come together would each find no other.
    await lockKey(transaction, `reports by ${reporterId}`);
    const keyed = keyHash && (await transaction.report.findUnique({ where: { keyHash } }));
    const repeated = await transaction.report.findFirst({
      where: { ...same, ...(keyed ? { keyHash } : { closedAt: null }) },
    });
    // The question may have been asked since the first.
    if (repeated && (keyed || repeated.quote !== null)) return repeated.id;
    if (keyed) throw new Problem('key_reused');
    const evidence = messageId
      ? await findQuoted(transaction, reporterId, messageId, playerId)
      : await findReported(transaction, reporterId, report);
    if (repeated) {
      await transaction.report.updateMany({
        where: { id: repeated.id },
        data: { quote: evidence.quote, byKey: evidence.byKey },
      });
      return repeated.id;
    }
    return (
      await transaction.report.create({ data: { id: randomUUID(), ...same, ...evidence, keyHash, createdAt: clock() } })
    ).id;
  }
  return retryOnConflict(() => prisma.$transaction(makeOnce));
}

/** The newest first. */
export async function listReports(
  queries: Queries,
  take: number,
  { all, playerId }: { all?: boolean; playerId?: string },
): Promise<ListedReport[]> {
  const who = { select: { id: true, name: true } } as const;
  const rows = await queries.report.findMany({
    where: { playerId, closedAt: all ? undefined : null },
    include: { reporter: who, player: who },
    orderBy: { createdAt: 'desc' },
    take,
  });
  return rows.map(({ id, createdAt, closedAt, reporter, player, name, matchId, messageId, reason, quote, byKey }) => ({
    id,
    createdAt: createdAt.toISOString(),
    closedAt: closedAt?.toISOString() ?? null,
    player: { ...player, nameThen: name },
    reporter,
    matchId,
    messageId,
    reason,
    quote,
    byKey,
  }));
}

async function isQuoteDeleted(
  queries: Queries,
  { messageId, matchId, reporterId, playerId }: Row.Report,
): Promise<boolean> {
  if (messageId) return (await queries.message.count({ where: { id: messageId, deletedAt: { not: null } } })) > 0;
  const [match] = await loadMatches(queries, matchId ? [matchId] : []);
  return Boolean(match?.question && findSeat(match, reporterId)) && quoteQuestion(match, reporterId, playerId) === null;
}

/** What was kept only for its sake goes: a deleted quote, or all of it if a player has left. Says whether it was open. */
export function closeReport(context: AdminContext, id: string): Promise<boolean> {
  return context.prisma.$transaction(async (transaction) => {
    const report = isUuid(id) && (await transaction.report.findUnique({ where: { id } }));
    if (!report) throw new Problem('not_found', `No report has the id "${id}". "carrom admin reports" gives ids.`);
    // First, so that a deletion either finds the report closed or is found here.
    const gone = await lockPlayers(transaction, [report.playerId, report.reporterId]);
    const quote = (await isQuoteDeleted(transaction, report)) ? null : undefined;
    const { count } = await transaction.report.updateMany({
      where: { id, closedAt: null },
      data: { closedAt: context.clock(), quote },
    });
    if (count === 0) return false;
    if (gone.length > 0) await transaction.report.delete({ where: { id } });
    await logAct(transaction, context, { act: 'close', playerId: report.playerId, detail: `report ${id}` });
    return true;
  });
}
