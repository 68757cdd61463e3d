// Taking a seat by its key, whatever its scope.
import { randomUUID } from 'node:crypto';
import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import type { SeatKey } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Caller } from '../../core/http/route.ts';
import { queueJobs } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { Problem } from '../../core/problems.ts';
import { digest } from '../../core/secrets.ts';
import { jobsOf } from '../../notifications/transports.ts';
import { findPlayer, startSession } from '../../players/auth/sessions.ts';
import { lockPlayers } from '../../players/lock.ts';
import type { SignedIn } from '../../players/schemas.ts';
import { endSeats } from '../../players/seats/keys.ts';

/** `browser` is whoever its cookie stands for. */
type Taker = { label: string; browser: Caller | null };

async function findKey(queries: Queries, now: Date, seatKey: string): Promise<SeatKey> {
  const key = await queries.seatKey.findUnique({ where: { hash: digest(seatKey) } });
  if (!key || (key.expiresAt && key.expiresAt <= now)) throw new Problem('seat_key_not_found');
  return key;
}

/** Only among the seats of one link, so that its sender can sign out no other device. Those with notifications go last. */
async function makeRoom(transaction: Queries, { playerId, scope, scopeId }: SeatKey): Promise<void> {
  const surplus = await transaction.$queryRaw<{ id: string }[]>`
    SELECT seat_uses.id FROM seat_uses JOIN sessions ON sessions.id = session_id
    WHERE seat_uses.player_id = ${playerId}::uuid AND scope = ${scope} AND scope_id = ${scopeId}::uuid
    ORDER BY session_id IN (SELECT session_id FROM push_subscriptions WHERE player_id = ${playerId}::uuid) DESC,
      last_seen_at DESC
    OFFSET ${limit.seatsPerLink - 1}`;
  await endSeats(transaction, { id: { in: surplus.map(({ id }) => id) } });
}

/** Returns the token of the session that holds it. A browser that has other seats of this player's keeps them. */
async function seat(transaction: Queries, context: Context, key: SeatKey, { label, browser }: Taker): Promise<string> {
  const { playerId, scope, scopeId, hash: keyHash } = key;
  const now = context.clock();
  const own = browser?.playerId === playerId ? browser : null;
  if (own && !own.seats) return own.token;
  if (own && (await transaction.seatUse.count({ where: { sessionId: own.sessionId, keyHash } }))) return own.token;

  await makeRoom(transaction, key);
  const stays = own && (await transaction.session.count({ where: { id: own.sessionId } }));
  const token = stays ? own.token : await startSession(transaction, now, { playerId, label, limited: true });
  const { id: sessionId } = await transaction.session.findUniqueOrThrow({ where: { tokenHash: digest(token) } });
  await transaction.seatUse.create({
    data: { id: randomUUID(), playerId, scope, scopeId, keyHash, sessionId, label, takenAt: now },
  });
  const notification = { kind: 'seat.taken', playerId, matchId: null, device: label } as const;
  await queueJobs(transaction, jobsOf(notification, context.settings, 'alerts'), now);
  return token;
}

export async function takeSeat(context: Context, seatKey: string, taker: Taker): Promise<SignedIn> {
  const { prisma, clock, rates } = context;
  const { playerId, scopeId } = await findKey(prisma, clock(), seatKey);
  if (taker.browser?.playerId === scopeId) throw new Problem('own_link');
  await rates.count('seatsTaken', `${playerId} ${scopeId}`);
  const signedIn = await retryOnConflict(() =>
    prisma.$transaction(async (transaction) => {
      // Read again under the lock that ending it takes.
      await lockPlayers(transaction, [playerId]);
      const token = await seat(transaction, context, await findKey(transaction, clock(), seatKey), taker);
      return { player: await findPlayer(transaction, playerId), token };
    }),
  );
  context.wakeWorker();
  return signedIn;
}
