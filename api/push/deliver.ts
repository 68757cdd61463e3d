import { encrypt } from 'web-push';
import { DAY, later, MINUTE, SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import type { Job } from '../db/generated/client.ts';
import type { Verdict } from '../jobs/outbox.ts';
import { post } from '../jobs/post.ts';
import { limit } from '../limits.ts';
import { loadMatches } from '../matches/store.ts';
import { findSeat, type StoredMatch } from '../matches/stored-match.ts';
import { parseEndpoint } from './endpoint.ts';
import { matchUrl } from './match-url.ts';
import { isStale, type Notice } from './notices.ts';
import { quietUntil } from './quiet-hours.ts';
import { findRecipients, type Recipient } from './recipients.ts';
import type { PushMessage } from './schemas.ts';
import type { Wording } from './wording.ts';

export type PushPayload = Notice | (Wording & { kind: 'test'; playerId: string; matchId: null; seq: null });

const LOOK_AGAIN_MS = 5 * SECOND;

const payloadOf = (job: Job): PushPayload => job.payload as PushPayload;

/** Why not to send now, if there is a reason. Safari revokes a subscription whose pushes show nothing, so we decide here. */
function holdBack(job: Job, device: Recipient, match: StoredMatch | undefined, now: Date): Verdict | null {
  const notice = payloadOf(job);
  if (notice.kind === 'test') return null;
  if (device.muted.includes(notice.kind)) return { result: 'muted' };
  const seat = match && findSeat(match, notice.playerId);
  if (!seat || isStale(notice, match, seat)) return { result: 'stale' };

  const quiet = quietUntil(device, now);
  if (quiet) return { result: 'postponed', until: quiet };
  // Only for a while: the match may be in view on a phone that was left on the table.
  const patient = now < later(job.createdAt, limit.pushPostponedMinutes * MINUTE);
  return patient && device.watching.includes(notice.matchId)
    ? { result: 'postponed', until: later(now, LOOK_AGAIN_MS) }
    : null;
}

function messageFor({ title, body, kind, matchId, seq }: PushPayload, navigate: string, badge: number): PushMessage {
  return {
    web_push: 8030,
    notification: { title, body, navigate, tag: matchId ?? kind, app_badge: badge, data: { kind, matchId, seq } },
    app_badge: badge,
  };
}

async function send({ settings, prisma, vapid, clock }: Context, job: Job, device: Recipient): Promise<Verdict> {
  // Checked again, since the allowed origins may have changed since the device subscribed.
  const url = parseEndpoint(device.endpoint, settings.PUSH_ALLOW_ORIGINS);
  if (!url) return { result: 'stale' };
  const payload = payloadOf(job);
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

/** One verdict for each job. The batch shares two queries, and from there each push goes its own way. */
export function deliverPushes(context: Context, jobs: Job[]): Promise<Verdict>[] {
  const sessionIds = jobs.flatMap((job) => job.sessionId ?? []);
  const matchIds = jobs.flatMap((job) => payloadOf(job).matchId ?? []);
  const found = Promise.all([findRecipients(context.prisma, sessionIds), loadMatches(context.prisma, matchIds)]);
  return jobs.map(async (job): Promise<Verdict> => {
    const [devices, matches] = await found;
    const device = devices.find(({ sessionId }) => sessionId === job.sessionId);
    if (!device) return { result: 'stale' };
    const match = matches.find(({ id }) => id === payloadOf(job).matchId);
    return holdBack(job, device, match, context.clock()) ?? send(context, job, device);
  });
}
