// Events for a host app, signed to the Standard Webhooks specification.

import { Webhook } from 'standardwebhooks';
import { DAY, HOUR, later, MINUTE, SECOND } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { type Answer, post } from '../../core/jobs/post.ts';
import { limit } from '../../core/limits.ts';
import { addressesOf } from '../../matches/links/addresses.ts';
import { type Delivery, momentIn, type Transport, urlOf } from '../delivery.ts';
import { quoteForHost } from '../quotes.ts';
import { LANE, readState, resumeWebhook, setPaused } from './pause.ts';
import type { CompetitionEvent, WebhookEvent } from './schemas.ts';

type HostEvent = WebhookEvent | CompetitionEvent;

/** About an hour's worth, so that an event which has waited out an outage of ours is not dropped at its first failure. */
const FEWEST_FAILURES = 12;

/** Null for a message that has been deleted. A deleted player's other events still go, under their id alone. */
async function eventOf(context: Context, delivery: Delivery): Promise<HostEvent | null> {
  const { settings, prisma, site } = context;
  const { job, notification, reader } = delivery;
  const { kind, matchId, match, competition, metadata } = notification;
  const quoted = kind === 'match.message' ? await quoteForHost(prisma, notification.messageId, reader) : {};
  if (!quoted) return null;
  const player = { id: reader.id, name: reader.name, externalId: reader.externalId };
  const seat = match?.players.indexOf(reader.id);
  const moment = momentIn(notification);
  const data = {
    matchId,
    ...(competition && { competitionId: competition.id, player, round: competition.round, winner: competition.winner }),
    ...(competition?.entrant && { entrantId: competition.entrant }),
    ...(match && { seq: match.seq, player: { ...player, seat }, result: match.result }),
    ...delivery.wordsAt(job.createdAt),
    ...quoted,
    ...(moment ? addressesOf(context, moment) : { url: urlOf(delivery, settings, site.origin) }),
    ...(metadata && { metadata: JSON.parse(metadata) }),
  };
  return { type: kind, timestamp: job.createdAt.toISOString(), data } as HostEvent;
}

export function postEvent(url: string, secret: string, id: string, event: HostEvent): Promise<Answer> {
  const body = JSON.stringify(event);
  // Real time, not the game's clock: the receiver checks it against its own.
  const sentAt = new Date();
  const headers = {
    'Content-Type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
    'webhook-signature': new Webhook(secret).sign(id, sentAt, body),
  };
  return post(url, { body, headers, seconds: limit.webhookSeconds });
}

/** A young event is looked at again soon, since another node may have the WEBHOOK_URL that this one lacks. */
function keepWhilePaused({ job }: Delivery, now: Date): JobResult {
  const ageMs = now.getTime() - job.createdAt.getTime();
  if (ageMs > limit.pausedWebhookDays * DAY) return { result: 'refused', status: null, reason: 'paused for too long' };
  return { result: 'postponed', until: later(now, Math.min(Math.max(ageMs, MINUTE), HOUR)) };
}

/** An event that is not taken is sent again under the same id, for some days. */
async function send(context: Context, url: string, secret: string, delivery: Delivery): Promise<JobResult> {
  const { clock, log } = context;
  const { job } = delivery;
  const event = await eventOf(context, delivery);
  if (!event) return { result: 'stale' };
  const { ok, status, retryAfterMs, ...answer } = await postEvent(url, secret, job.id, event);
  if (ok) return { result: 'sent' };
  if (status === 410) {
    log.error('WEBHOOK_URL answered 410, so events are kept until a restart or "carrom admin resume-webhook"');
    await setPaused(context, true);
    return keepWhilePaused(delivery, clock());
  }
  // A host's error page may quote the event, and names are not logged.
  const reason = status === null ? answer.reason : undefined;
  const givesUp = job.failures >= FEWEST_FAILURES && clock() > later(job.createdAt, limit.webhookDays * DAY);
  return givesUp ? { result: 'refused', status, reason } : { result: 'failed', status, reason, retryAfterMs };
}

export const webhookTransport: Transport<Context> = {
  carries: 'events',
  destinationOf: (_notification, { WEBHOOK_URL }) => ({ lane: LANE, onlyIfOpen: !WEBHOOK_URL }),

  async start(context) {
    if (context.settings.WEBHOOK_URL) {
      await setPaused(context, false);
      await resumeWebhook(context.prisma, context.clock());
    } else if ((await readState(context)) !== 'unused') {
      context.log.warn('WEBHOOK_URL is not set, so events are kept: see "carrom admin webhook"');
    }
  },

  async prepare(context) {
    const { WEBHOOK_URL, WEBHOOK_SECRET } = context.settings;
    return WEBHOOK_URL && WEBHOOK_SECRET && (await readState(context)) === 'sending'
      ? (delivery) => send(context, WEBHOOK_URL, WEBHOOK_SECRET, delivery)
      : async (delivery) => keepWhilePaused(delivery, context.clock());
  },
};
