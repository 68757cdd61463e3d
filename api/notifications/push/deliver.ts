import { encrypt } from 'web-push';
import { DAY, later, SECOND } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import type { Job } from '../../core/db/generated/client.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { post } from '../../core/jobs/post.ts';
import { limit } from '../../core/limits.ts';
import type { Change, Effects } from '../../matches/change.ts';
import { loadMatches } from '../../matches/store.ts';
import { type StoredMatch, seatOf } from '../../matches/stored-match.ts';
import { hasUnread } from '../../matches/unread-items.ts';
import { type AlertQuota, OFFERS, spendQuota } from '../../social/alert-quota.ts';
import { type CompetitionNotice, competitionWording, matchToPlay, SWITCHES, urlOf } from '../competitions.ts';
import { matchUrl, type Notice, noticesOf, quotaFor } from '../matches.ts';
import { findUnread, quotesAlone, withQuotes } from '../quotes.ts';
import { type Fact, type Wording, wordingOf } from '../wording.ts';
import { parseEndpoint } from './endpoint.ts';
import { findRecipients, holdBack, holdBackCompetition, type Recipient } from './recipients.ts';
import type { PushMessage } from './schemas.ts';
import type { Vapid } from './vapid.ts';

export type PushContext = Context & { vapid: Vapid };

type Subject = Omit<Notice, 'fact'> | { kind: 'test'; playerId: string; matchId: null; seq: null };

/** A job that release 1.0 queued holds words in place of the fact. */
export type PushPayload = Subject & ({ fact: Fact } | Wording);

async function queueIfAllowed(transaction: Queries, notice: Notice, quota: AlertQuota, now: Date): Promise<void> {
  if (!(await spendQuota(transaction, quota, now))) return;
  const devices = await transaction.pushSubscription.findMany({ where: { playerId: notice.playerId } });
  await transaction.job.createMany({
    data: devices.map(({ service, sessionId }) => ({
      kind: 'push',
      lane: service,
      sessionId,
      payload: quota.topic === OFFERS ? { ...notice, offeredBy: quota.fromId } : notice,
      runAt: now,
      createdAt: now,
    })),
  });
}

export function queuePushes(change: Change): Effects {
  const effects: Required<Omit<Effects, 'broadcasts'>> = { jobs: [], writes: [] };
  for (const notice of noticesOf(change)) {
    const quota = quotaFor(change, notice);
    if (quota) effects.writes.push((transaction) => queueIfAllowed(transaction, notice, quota, change.now));
    else effects.jobs.push({ kind: 'push', playerId: notice.playerId, payload: notice });
  }
  return effects;
}

type Sendable = Pick<Job, 'payload' | 'createdAt'>;

const payloadOf = (job: Sendable): PushPayload => job.payload as PushPayload;

const wordsOf = (payload: PushPayload, { locale }: Recipient): Wording =>
  'fact' in payload ? wordingOf(payload.fact, locale) : payload;

type Content = Omit<PushMessage['notification'], 'app_badge'>;

export function send(
  context: PushContext,
  job: Sendable,
  device: Recipient,
  words: Wording = wordsOf(payloadOf(job), device),
): Promise<JobResult> {
  const { kind, matchId, seq } = payloadOf(job);
  return transmit(context, job, device, (origin) => ({
    title: words.title,
    body: words.body,
    navigate: matchId ? matchUrl(context.settings, matchId, origin) : `${origin}/settings`,
    tag: matchId ?? kind,
    data: { kind, matchId, seq },
  }));
}

function sendOfCompetition(
  context: PushContext,
  job: Job,
  device: Recipient,
  notice: CompetitionNotice,
): Promise<JobResult> {
  const matchId = matchToPlay(notice);
  return transmit(context, job, device, (origin) => ({
    ...competitionWording(notice, device.locale),
    navigate: urlOf(context.settings, notice, origin),
    tag: matchId ?? notice.competition.id,
    data: { kind: SWITCHES[notice.fact.type], matchId, seq: null },
  }));
}

async function transmit(
  { settings, prisma, vapid, clock }: PushContext,
  job: Sendable,
  device: Recipient,
  contentAt: (origin: string) => Content,
): Promise<JobResult> {
  // Checked again, since the allowed origins may have changed since the device subscribed.
  const url = parseEndpoint(device.endpoint, settings.PUSH_ALLOW_ORIGINS);
  if (!url) return { result: 'stale' };
  const origin = settings.PUBLIC_URL ?? device.origin;
  const badge = { app_badge: device.waiting };
  const message: PushMessage = { web_push: 8030, notification: { ...contentAt(origin), ...badge }, ...badge };
  const body = encrypt(device.p256dh, device.auth, JSON.stringify(message), 'aes128gcm').cipherText;
  const headers = {
    Authorization: vapid.authorization(url.origin, origin),
    'Content-Type': 'application/octet-stream',
    'Content-Encoding': 'aes128gcm',
    TTL: String((limit.pushDays * DAY) / SECOND),
    Urgency: 'high',
    // A newer message for the match replaces one that the service has not yet delivered.
    Topic: message.notification.tag.replaceAll('-', ''),
  };
  const answer = await post(url, { body, headers, seconds: limit.deliverySeconds });

  if (answer.ok) return { result: 'sent' };
  if (answer.status === 404 || answer.status === 410) {
    await prisma.pushSubscription.deleteMany({ where: { endpoint: device.endpoint } });
    return { result: 'gone' };
  }
  const { status, retryAfterMs, reason } = answer;
  const mayPass = status === null || status === 406 || status === 429 || status >= 500;
  const expired = clock() > later(job.createdAt, limit.pushDays * DAY);
  return mayPass && !expired
    ? { result: 'failed', status, reason, retryAfterMs }
    : { result: 'refused', status, reason };
}

/** A job that nothing holds back. */
type Due = { job: Job; device: Recipient; match: StoredMatch };

/** Whether another push to the same device is about to quote all that this message's would. */
function isCarried({ job, match }: Due, batch: Due[]): boolean {
  const isMessage = (each: Job): boolean => payloadOf(each).kind === 'message';
  const alike = batch.filter((other) => other.match === match && other.job.sessionId === job.sessionId);
  return isMessage(job) && (alike.find((other) => !isMessage(other.job)) ?? alike[0]).job !== job;
}

async function sendWithMessages(context: PushContext, { job, device, match }: Due): Promise<JobResult> {
  const payload = payloadOf(job);
  const { playerId } = payload;
  const mayQuote = hasUnread(seatOf(match, playerId), 'message') && !device.muted.includes('message');
  const unread = mayQuote ? await findUnread(context.prisma, match.id, playerId) : null;
  if (!unread) return payload.kind === 'message' ? { result: 'stale' } : send(context, job, device);
  const words =
    payload.kind === 'message'
      ? quotesAlone(unread, match, playerId, !device.muted.includes('turn'))
      : withQuotes(wordsOf(payload, device), unread);
  return send(context, job, device, words);
}

/** One outcome for each job. The batch shares two queries, and from there each push goes its own way. */
export function deliverPushes(context: PushContext, jobs: Job[]): Promise<JobResult>[] {
  const sessionIds = jobs.flatMap((job) => job.sessionId ?? []);
  const matchIds = jobs.flatMap((job) => payloadOf(job).matchId ?? []);
  const found = Promise.all([findRecipients(context.prisma, sessionIds), loadMatches(context.prisma, matchIds)]);
  const judged = found.then(([devices, matches]) =>
    jobs.map((job): Due | JobResult | Promise<JobResult> => {
      const device = devices.find(({ sessionId }) => sessionId === job.sessionId);
      if (!device) return { result: 'stale' };
      const payload = job.payload as PushPayload | CompetitionNotice;
      const match = matches.find(({ id }) => id === payload.matchId);
      if ('competition' in payload) {
        const held = holdBackCompetition(payload, job.createdAt, device, match, context.clock());
        return held ?? sendOfCompetition(context, job, device, payload);
      }
      if (payload.kind === 'test') return send(context, job, device);
      if (!match) return { result: 'stale' };
      return (
        holdBack({ ...payload, queuedAt: job.createdAt }, device, match, context.clock()) ?? { job, device, match }
      );
    }),
  );
  return jobs.map(async (_job, index): Promise<JobResult> => {
    const batch = await judged;
    const own = batch[index];
    if (!('job' in own)) return own;
    const due = batch.filter((each) => 'job' in each);
    return isCarried(own, due) ? { result: 'stale' } : sendWithMessages(context, own);
  });
}
