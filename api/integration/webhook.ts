import { Webhook } from 'standardwebhooks';
import { SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import type { Job } from '../db/generated/client.ts';
import type { Verdict } from '../jobs/outbox.ts';
import { post } from '../jobs/post.ts';
import type { Change } from '../matches/change.ts';
import { seatOf } from '../matches/stored-match.ts';
import { matchUrl } from '../push/match-url.ts';
import type { Notice } from '../push/notices.ts';
import type { WebhookEvent } from './schemas.ts';

export function webhookEventFor({ match, now, settings }: Change, notice: Notice): WebhookEvent {
  const { kind, playerId, matchId, seq, title, body } = notice;
  const { name, externalId, seat } = seatOf(match, playerId);
  const url = settings.MATCH_URL || settings.PUBLIC_URL ? matchUrl(settings, matchId, settings.PUBLIC_URL ?? '') : null;
  return {
    type: `match.${kind}`,
    timestamp: now.toISOString(),
    data: {
      matchId,
      seq,
      player: { id: playerId, name, externalId, seat },
      result: match.state.result,
      title,
      body,
      url,
    },
  };
}

/** An event is never given up on: whatever the receiver answers but 2xx, it is sent again, under the same id. */
export async function deliverWebhook({ settings }: Context, job: Job): Promise<Verdict> {
  const { WEBHOOK_URL, WEBHOOK_SECRET } = settings;
  if (!WEBHOOK_URL || !WEBHOOK_SECRET) return { result: 'stale' };
  const body = JSON.stringify(job.payload);
  // Real time, not the game's clock: the receiver checks it against its own.
  const sentAt = new Date();
  const { ok, status, retryAfterMs } = await post(WEBHOOK_URL, body, {
    'Content-Type': 'application/json',
    'webhook-id': job.id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
    'webhook-signature': new Webhook(WEBHOOK_SECRET).sign(job.id, sentAt, body),
  });
  return ok ? { result: 'sent' } : { result: 'failed', status, retryAfterMs };
}
