// One push to one device: what it holds, how it is posted, and what the push service's answer means.

import { encrypt } from 'web-push';
import { DAY, later, SECOND } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { direct } from '../../core/db/queries.ts';
import type { HeldSeat } from '../../core/http/route.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { post } from '../../core/jobs/post.ts';
import { limit } from '../../core/limits.ts';
import { URGENCY } from '../../matches/stored-match.ts';
import { HELD_SEATS, heldAt, listCovered, type StoredSeats } from '../../players/seats/scopes.ts';
import { type Delivery, urlOf } from '../delivery.ts';
import { kindOf } from '../kinds/all.ts';
import type { Words } from '../kinds/define.ts';
import { parseEndpoint, topicHeader } from './endpoint.ts';
import type { PushMessage } from './schemas.ts';
import type { Vapid } from './vapid.ts';

export type PushContext = Context & { vapid: Vapid };

type Subscribed = {
  sessionId: string;
  playerId: string;
  endpoint: string;
  p256dh: string;
  auth: string;
  origin: string;
  failing: boolean;
};

/** `waiting` is how many of the matches that it may know of are waiting on its player. */
type Device = Subscribed & { waiting: number; seats: HeldSeat[] | null };

export async function findDevices({ prisma, clock }: Context, jobs: Delivery['job'][]): Promise<Device[]> {
  const rows = await direct(prisma)<Subscribed & { waiting: number; seats: StoredSeats }>`
    SELECT session_id AS "sessionId", player_id AS "playerId", endpoint, p256dh, auth, origin, failing,
      (SELECT count(*)::int FROM seats WHERE player_id = device.player_id AND urgency = ${URGENCY.waiting}) AS waiting,
      (SELECT ${HELD_SEATS} FROM sessions WHERE id = device.session_id) AS seats
    FROM unnest((SELECT ${jobs.map((job) => job.sessionId)}::uuid[])) wanted,
      LATERAL (SELECT * FROM push_subscriptions WHERE session_id = wanted LIMIT 1) device`;
  return Promise.all(
    rows.map(async (row) => {
      const seats = heldAt(clock(), row.seats);
      if (!seats) return { ...row, seats };
      const where = {
        playerId: row.playerId,
        urgency: URGENCY.waiting,
        matchId: { in: await listCovered(prisma, seats) },
      };
      return { ...row, seats, waiting: await prisma.seat.count({ where }) };
    }),
  );
}

function messageOf({ notification, matchId }: Delivery, words: Words, navigate: string, waiting: number): PushMessage {
  const tag = matchId ?? notification.competition?.id ?? notification.kind;
  const data = { kind: kindOf(notification).mutedBy ?? 'test', matchId, seq: notification.match?.seq ?? null };
  const inBothPlaces = { app_badge: waiting, mutable: true } as const;
  return { web_push: 8030, notification: { ...words, navigate, tag, data, ...inBothPlaces }, ...inBothPlaces };
}

export async function sendPush(
  { settings, prisma, vapid, clock }: PushContext,
  device: Device,
  delivery: Delivery,
  words: Words,
  seconds: number = limit.deliverySeconds,
): Promise<JobResult> {
  // Checked again, since the allowed origins may have changed since the device subscribed.
  const url = parseEndpoint(device.endpoint, settings.PUSH_ALLOW_ORIGINS);
  if (!url) return { result: 'stale' };
  const origin = settings.PUBLIC_URL ?? device.origin;
  const message = messageOf(delivery, words, urlOf(delivery, settings, origin) ?? origin, device.waiting);
  const body = encrypt(device.p256dh, device.auth, JSON.stringify(message), 'aes128gcm').cipherText;
  const headers = {
    Authorization: vapid.authorization(url.origin, origin),
    'Content-Type': 'application/octet-stream',
    'Content-Encoding': 'aes128gcm',
    TTL: String((limit.pushDays * DAY) / SECOND),
    Urgency: 'high',
    ...topicHeader(url, message.notification.tag),
  };
  const { ok, status, retryAfterMs, reason } = await post(url, { body, headers, seconds });

  // Mail does not wait for a push that is not getting through.
  if (ok === device.failing)
    await prisma.pushSubscription.updateMany({ where: { endpoint: device.endpoint }, data: { failing: !ok } });
  if (ok) return { result: 'sent' };
  if (status === 404 || status === 410) {
    await prisma.pushSubscription.deleteMany({ where: { endpoint: device.endpoint } });
    return { result: 'gone' };
  }
  const mayPass = status === null || [406, 408, 429].includes(status) || status >= 500;
  const expired = clock() > later(delivery.job.createdAt, limit.pushDays * DAY);
  if (mayPass && !expired) return { result: 'failed', status, reason, retryAfterMs };
  return { result: 'refused', status, reason };
}
