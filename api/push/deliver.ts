import { encrypt } from 'web-push';
import { DAY, later, MINUTE, SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import type { Job } from '../db/generated/client.ts';
import type { Verdict } from '../jobs/outbox.ts';
import { post } from '../jobs/post.ts';
import { limit } from '../limits.ts';
import { loadMatches } from '../matches/store.ts';
import { findSeat, URGENCY } from '../matches/stored-match.ts';
import { parseEndpoint } from './endpoint.ts';
import { matchUrl } from './match-url.ts';
import { isStale, type Notice } from './notices.ts';
import { type QuietHours, quietUntil } from './quiet-hours.ts';
import type { PushMessage } from './schemas.ts';
import type { Wording } from './wording.ts';

export type PushPayload = Notice | (Wording & { kind: 'test'; playerId: string; matchId: null; seq: null });

type Device = QuietHours & {
  endpoint: string;
  p256dh: string;
  auth: string;
  origin: string;
  muted: string[];
  /** How many matches are waiting on the player, and whether they have this one in view. */
  waiting: number;
  watching: boolean;
};

const LOOK_AGAIN_MS = 5 * SECOND;

async function findDevice({ prisma }: Context, job: Job, { matchId }: PushPayload): Promise<Device | undefined> {
  const [device] = await prisma.$queryRaw<Device[]>`
    SELECT endpoint, p256dh, auth, origin, muted, quiet_from AS "quietFrom", quiet_to AS "quietTo", time_zone AS "timeZone",
      (SELECT count(*)::int FROM seats WHERE player_id = players.id AND urgency = ${URGENCY.waiting}) AS waiting,
      EXISTS (SELECT FROM presence WHERE match_id = ${matchId}::uuid AND player_id = players.id AND visible) AS watching
    FROM push_subscriptions JOIN players ON players.id = player_id WHERE session_id = ${job.sessionId}::uuid`;
  return device;
}

/** Why not to send now, if there is a reason. Safari revokes a subscription whose pushes show nothing, so we decide here. */
async function holdBack(context: Context, job: Job, notice: Notice, device: Device): Promise<Verdict | null> {
  const now = context.clock();
  if (device.muted.includes(notice.kind)) return { result: 'muted' };
  const [match] = await loadMatches(context.prisma, [notice.matchId]);
  const seat = match && findSeat(match, notice.playerId);
  if (!seat || isStale(notice, match, seat)) return { result: 'stale' };

  const quiet = quietUntil(device, now);
  if (quiet) return { result: 'postponed', until: quiet };
  // Only for a while: the match may be in view on a phone that was left on the table.
  const patient = now < later(job.createdAt, limit.pushPostponedMinutes * MINUTE);
  return device.watching && patient ? { result: 'postponed', until: later(now, LOOK_AGAIN_MS) } : null;
}

function messageFor({ title, body, kind, matchId, seq }: PushPayload, navigate: string, badge: number): PushMessage {
  return {
    web_push: 8030,
    notification: { title, body, navigate, tag: matchId ?? kind, app_badge: badge, data: { kind, matchId, seq } },
    app_badge: badge,
  };
}

export async function deliverPush(context: Context, job: Job): Promise<Verdict> {
  const { settings, prisma, vapid, clock } = context;
  const payload = job.payload as PushPayload;
  const device = await findDevice(context, job, payload);
  const url = device && parseEndpoint(device.endpoint, settings.PUSH_ALLOW_ORIGINS);
  if (!url) return { result: 'stale' };
  const held = payload.kind === 'test' ? null : await holdBack(context, job, payload, device);
  if (held) return held;

  const origin = settings.PUBLIC_URL ?? device.origin;
  const link = payload.matchId ? matchUrl(settings, payload.matchId, origin) : `${origin}/settings`;
  const message = messageFor(payload, link, device.waiting);
  const answer = await post(url, encrypt(device.p256dh, device.auth, JSON.stringify(message), 'aes128gcm').cipherText, {
    Authorization: vapid.authorization(url.origin, origin),
    'Content-Type': 'application/octet-stream',
    'Content-Encoding': 'aes128gcm',
    TTL: String((limit.pushDays * DAY) / SECOND),
    Urgency: 'high',
    // A newer message for the match replaces one that the service has not yet delivered.
    Topic: message.notification.tag.replaceAll('-', ''),
  });

  if (answer.ok) return { result: 'sent' };
  if (answer.status === 404 || answer.status === 410) {
    await prisma.pushSubscription.deleteMany({ where: { endpoint: device.endpoint } });
    return { result: 'gone' };
  }
  const { status, retryAfterMs } = answer;
  const mayPass = status === null || status === 406 || status === 429 || status >= 500;
  const expired = clock() > later(job.createdAt, limit.pushDays * DAY);
  return mayPass && !expired ? { result: 'failed', status, retryAfterMs } : { result: 'refused', status };
}
