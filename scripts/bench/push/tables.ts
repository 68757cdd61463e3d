import { createECDH, randomBytes, randomUUID } from 'node:crypto';
import { DAY, later, MINUTE } from '../../../api/core/clock.ts';
import { digest, randomToken } from '../../../api/core/secrets.ts';
import { insertMatch } from '../../../api/matches/create.ts';
import { newMatchSchema } from '../../../api/matches/schemas.ts';
import type { TestServer } from '../../../harness/server.ts';

type Seat = { playerId: string; token: string; endpoint: string; p256dh: string; auth: string };

/** A match between two players of its own, each with one subscribed device. */
export type Table = { id: string; seats: Seat[] };

function makeSeat(service: string): Seat {
  const playerId = randomUUID();
  const p256dh = createECDH('prime256v1').generateKeys('base64url');
  return {
    playerId,
    token: randomToken(),
    endpoint: `${service}/${playerId}`,
    p256dh,
    auth: randomBytes(16).toString('base64url'),
  };
}

/** Written straight to the database, since doing it by the API would take longer than the benchmark. */
export async function layTables(
  { context, url: origin }: TestServer,
  service: string,
  count: number,
): Promise<Table[]> {
  const { prisma } = context;
  const tables = Array.from({ length: count }, () => ({
    id: randomUUID(),
    seats: [makeSeat(service), makeSeat(service)],
  }));
  const everyone = tables.flatMap(({ seats }) => seats);
  const createdAt = context.clock();
  const device = { label: 'Benchmark', createdAt, lastSeenAt: createdAt, expiresAt: later(createdAt, DAY) };
  const options = newMatchSchema.parse({});

  await prisma.player.createMany({ data: everyone.map(({ playerId: id }) => ({ id, name: 'Asha', createdAt })) });
  await prisma.session.createMany({
    data: everyone.map(({ playerId, token }) => ({ ...device, id: playerId, playerId, tokenHash: digest(token) })),
  });
  await prisma.pushSubscription.createMany({
    data: everyone.map(({ token, ...seat }) => ({ ...seat, sessionId: seat.playerId, service, origin })),
  });
  await prisma.$transaction(
    async (transaction) => {
      for (const { id, seats } of tables) {
        const seated = seats.map(({ playerId }) => ({ playerId }));
        await insertMatch(transaction, context, { id, options, seats: seated, origin: 'invite' });
      }
    },
    { timeout: 10 * MINUTE },
  );
  await prisma.$executeRaw`ANALYZE`;
  return tables;
}
