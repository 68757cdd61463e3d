import { KEPT_TABLES } from '../../../api/admin/backup/tables.ts';
import type { Queries } from '../../../api/core/db/queries.ts';
import { shoot, startMatch, type Table } from '../../../harness/players.ts';
import type { Inbox, PushService } from '../../../harness/push-service.ts';
import type { TestServer } from '../../../harness/server.ts';
import { type Contest, openContest } from '../../competitions/testing/contest.ts';
import { seatedBy } from '../../seats/testing/seats.ts';

type Sample = Table & { inbox: Inbox; cup: Contest };

/** Puts something in every table that is backed up, with values that a careless copy would change. */
export async function fillEveryTable(server: TestServer, pushService: PushService): Promise<Sample> {
  const { prisma } = server.context;
  const table = await startMatch(server.url, { turnDays: null });
  const { id, asha, ben } = table;
  const inbox = pushService.subscribe();
  await asha.patch('/api/me', { name: 'आशा "\\N" 🎯' }).expect(200);
  await shoot(asha, id);
  await asha.put('/api/push/subscription', inbox.subscription).expect(204);
  await asha.post('/api/me/link-codes').expect(201);
  await asha.post('/api/matches', { rules: 'icf' }).set('Idempotency-Key', 'once').expect(201);
  await ben.put(`/api/me/seat-links/${asha.id}`).expect(204);
  await seatedBy(asha, id);

  const ended = await startMatch(server.url);
  await ended.ben.post(`/api/matches/${ended.id}/resignation`).expect(200);
  const cup = await openContest([server.url], 2, { name: 'कप "\\N"' });
  const [organiser] = cup.players;
  await cup.start();
  await organiser.put(`${cup.path}/fixtures/1/award`, { winner: organiser.id, reason: 'Hers' }).expect(200);
  const never = new Date('2999-01-01T00:00:00.123Z');
  await prisma.block.create({ data: { playerId: ended.ben.id, blockedId: ended.asha.id } });
  await prisma.reaction.create({ data: { matchId: id, seq: 1, seat: 1, emoji: '👏' } });
  await ben.post(`/api/matches/${id}/messages`, { text: 'ஆஹா "\\N" 👏' }).expect(201);
  await prisma.stranger.create({ data: { playerId: ended.ben.id, otherId: ended.asha.id, agreed: true } });
  await prisma.rating.create({ data: { playerId: ben.id, mu: 25 + 1 / 3, sigma: 0.1 + 0.2, score: 1000, matches: 1 } });
  await prisma.computerWin.create({ data: { playerId: ben.id, level: 'hard', seed: 0xffffffffn } });
  await prisma.dailyAttempt.create({ data: { playerId: ben.id, day: 0, score: 5, actions: [], sentAt: never } });
  await prisma.computerTotal.create({ data: { playerId: ben.id, level: 'hard', wins: 1 } });
  await prisma.player.update({ where: { id: ben.id }, data: { muted: ['nudge', 'reminder'], externalId: 'a\tb\nc' } });
  const address = "o'neil@example.test";
  const known = { create: { matchId: id, knownAt: never } };
  await prisma.mailbox.create({ data: { playerId: ben.id, address, origin: server.url, confirmedAt: never, known } });
  await prisma.mailRequest.create({
    data: { id, purpose: 'sign-in', inbox: 'x', address, usedBy: [ben.id], createdAt: never },
  });
  await prisma.lane.createMany({ data: { name: 'webhook' }, skipDuplicates: true });
  await prisma.job.create({
    data: { kind: 'webhook', lane: 'webhook', payload: {}, runAt: never, createdAt: new Date() },
  });
  await prisma.ratingMove.create({ data: { matchId: ended.id, playerId: ben.id, mu: 1 / 3, sigma: -0.1 } });
  await asha.post('/api/reports', { playerId: ben.id, matchId: id, reason: 'He said "\\N"' }).expect(201);
  await prisma.operatorAct.create({ data: { id: ben.id, at: never, by: 'root', act: 'unlist', playerId: ben.id } });
  await prisma.pushDay.create({ data: { day: new Date('2026-01-31'), delivered: 9, lost: 1 } });
  await prisma.match.update({ where: { id }, data: { metadata: '{"a":"\\u0000"}', changeNo: 2n ** 53n + 1n } });
  await prisma.session.updateMany({ data: { expiresAt: never } });
  return { ...table, inbox, cup };
}

/** Every column of every kept row, read with none of the backup's code. */
export async function everything(queries: Queries): Promise<Record<string, string[]>> {
  const tables: Record<string, string[]> = {};
  for (const table of KEPT_TABLES) {
    const rows = await queries.$queryRawUnsafe<{ row: string }[]>(`SELECT row_to_json(t)::text AS row FROM ${table} t`);
    tables[table] = rows.map(({ row }) => row).sort();
  }
  return tables;
}
