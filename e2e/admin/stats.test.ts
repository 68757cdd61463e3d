import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { removeOldMatches } from '../../api/admin/retention.ts';
import { readStats } from '../../api/admin/stats.ts';
import { DAY, HOUR } from '../../api/core/clock.ts';
import { codeOf, shoot, startMatch } from '../../harness/players.ts';
import { startPushService } from '../../harness/push-service.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl, embeddedStorage, emptyStorage } from '../../harness/storage.ts';
import { admin } from './testing/admin.ts';

const STORAGES = [['the embedded database', embeddedStorage], ...(clusterUrl ? [['PostgreSQL', emptyStorage]] : [])];

describe.for(STORAGES)('on %s', ([, makeStorage]) => {
  test('stats count a known month, and old matches are then removed only if a time is set', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2027-03-01T01:00:00Z') });
    onTestFinished(() => void vi.useRealTimers());
    const push = await startPushService();
    const server = await startServer({ ...(await makeStorage()), PUSH_ALLOW_ORIGINS: push.origin });
    onTestFinished(() => Promise.all([server.stop(), push.stop()]));
    const { context, url } = server;
    await context.prisma.uptime.deleteMany();
    expect(await readStats(context, 1)).toMatchObject({ players: 0, matches: 0, pushes: { share: null } });

    const [idle, resigned, voided] = [await startMatch(url), await startMatch(url), await startMatch(url)];
    const late = await startMatch(url, { turnDays: 1 });
    const inbox = push.subscribe();
    await idle.ben.put('/api/push/subscription', inbox.subscription).expect(204);
    for (const [turn, hours] of [1, 2, 9, 0].entries()) {
      if (turn === 2) inbox.script.push({ status: 410 });
      await shoot(idle.players[turn % 2], idle.id);
      await server.advance(0);
      await server.advance(hours * HOUR);
    }
    await resigned.ben.post(`/api/matches/${resigned.id}/resignation`).expect(200);
    await admin(server, 'void', { id: voided.id });
    await server.advance(DAY);
    await late.asha.post('/api/matches').expect(201);

    expect(await readStats(context, 3)).toEqual({
      ...{ players: 8, activePlayers: 8, openReports: 0, competitions: { all: 0, unfinished: 0 } },
      ...{ matches: 5, finished: 1, abandoned: 1, cancelled: 0, voided: 1, unfinished: 2 },
      medianWaitSeconds: { anytime: 7200, live: null },
      pushes: { delivered: 1, lost: 1, share: 0.5 },
      days: [
        { day: '2027-03-02', players: 0, matches: 1, finished: 0, abandoned: 1 },
        { day: '2027-03-01', players: 8, matches: 4, finished: 1, abandoned: 0 },
        { day: '2027-02-28', players: 0, matches: 0, finished: 0, abandoned: 0 },
      ],
    });

    await server.advance(30 * DAY);
    await removeOldMatches(context);
    expect(await readStats(context, 3)).toMatchObject({
      matches: 5,
      abandoned: 2,
      cancelled: 1,
      unfinished: 0,
      activePlayers: 0,
    });

    await removeOldMatches({ ...context, settings: { ...context.settings, KEEP_MATCHES_DAYS: 31 } });
    expect(await codeOf(resigned.asha.get(`/api/matches/${resigned.id}`))).toBe('404 match_not_found');
    expect((await resigned.asha.get('/api/me')).body.record.wins).toBe(1);
    expect(await readStats(context, 3)).toMatchObject({ matches: 3, finished: 0, voided: 0 });
    await shoot(idle.asha, idle.id);

    // The first win is gone, but still begins the streak.
    const { id, code } = (await resigned.asha.post('/api/matches').expect(201)).body;
    await resigned.ben.post(`/api/invites/${code}/accept`).expect(200);
    await resigned.ben.post(`/api/matches/${id}/resignation`).expect(200);
    await admin(server, 'void', { id });
    expect((await resigned.asha.get('/api/me')).body.record).toMatchObject({ wins: 1, streak: 1, bestStreak: 1 });
  });
});
