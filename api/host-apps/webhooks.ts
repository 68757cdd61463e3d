import { Webhook } from 'standardwebhooks';
import { DAY, later, SECOND } from '../core/clock.ts';
import type { Context } from '../core/context.ts';
import type { Job } from '../core/db/generated/client.ts';
import type { JobResult } from '../core/jobs/outbox.ts';
import { type Answer, post } from '../core/jobs/post.ts';
import { limit } from '../core/limits.ts';
import type { Change, Effects } from '../matches/change.ts';
import { seatOf } from '../matches/stored-match.ts';
import { type CompetitionNotice, competitionWording, matchToPlay, urlOf } from '../notifications/competitions.ts';
import { matchUrl, type Notice, noticesOf } from '../notifications/matches.ts';
import { quoteForHost } from '../notifications/quotes.ts';
import { wordingOf } from '../notifications/wording.ts';
import type { CompetitionEvent } from './competition-schemas.ts';
import type { WebhookEvent } from './schemas.ts';

type HostNotice = Omit<Notice, 'kind'> & { kind: Notice['kind'] | 'voided' };
type WebhookPayload = { notice: HostNotice; metadata?: string | null } & Pick<
  WebhookEvent['data'],
  'player' | 'result'
>;

/** Not worth a push, but a host may have a result of its own to take back. */
function voidNotices({ match: { id: matchId, seq, seats }, events }: Change): HostNotice[] {
  if (!events.some(({ type }) => type === 'voided')) return [];
  return seats.flatMap(({ playerId, deleted }) =>
    playerId && !deleted ? { kind: 'voided', playerId, matchId, seq, fact: { type: 'voided' } } : [],
  );
}

export function queueWebhooks(change: Change): Effects {
  const { match } = change;
  const payloads = [...noticesOf(change), ...voidNotices(change)].map((notice): WebhookPayload => {
    const { name, externalId, seat } = seatOf(match, notice.playerId);
    const result = notice.kind === 'voided' ? null : match.state.result;
    return { notice, player: { id: notice.playerId, name, externalId, seat }, result, metadata: match.metadata };
  });
  return { jobs: payloads.map((payload) => ({ kind: 'webhook', lane: 'webhook', payload })) };
}

async function localeOf({ prisma }: Context, id: string): Promise<string | null> {
  return (await prisma.player.findUnique({ where: { id }, select: { locale: true } }))?.locale ?? null;
}

async function competitionEventOf(context: Context, job: Job, notice: CompetitionNotice): Promise<CompetitionEvent> {
  const { settings } = context;
  const { competition, fact, ...told } = notice;
  const hasUrl = settings.PUBLIC_URL || (settings.MATCH_URL && matchToPlay(notice));
  const data = {
    competitionId: competition.id,
    ...told,
    ...competitionWording(notice, await localeOf(context, told.player.id)),
    url: hasUrl ? urlOf(settings, notice, settings.PUBLIC_URL ?? '') : null,
    ...(competition.metadata && { metadata: JSON.parse(competition.metadata) }),
  };
  return { type: `competition.${fact.type}`, timestamp: job.createdAt.toISOString(), data };
}

/** Null for a message that has been deleted since. */
async function eventOf(context: Context, job: Job): Promise<WebhookEvent | CompetitionEvent | null> {
  const { settings, prisma } = context;
  const payload = job.payload as WebhookPayload | WebhookEvent | CompetitionNotice;
  if ('competition' in payload) return competitionEventOf(context, job, payload);
  // A job that release 1.0 queued holds the whole event.
  if (!('notice' in payload)) return payload;
  const { notice, player, result, metadata } = payload;
  const { kind, matchId, seq, fact } = notice;
  const url = settings.MATCH_URL || settings.PUBLIC_URL ? matchUrl(settings, matchId, settings.PUBLIC_URL ?? '') : null;
  const quoted = fact.type === 'said' ? await quoteForHost(prisma, fact.messageId, player.id) : {};
  if (!quoted) return null;
  const data = {
    matchId,
    seq,
    player,
    result,
    ...wordingOf(fact, await localeOf(context, player.id)),
    ...quoted,
    url,
    ...(metadata && { metadata: JSON.parse(metadata) }),
  };
  return { type: `match.${kind}`, timestamp: job.createdAt.toISOString(), data };
}

export function postEvent(
  url: string,
  secret: string,
  id: string,
  event: WebhookEvent | CompetitionEvent,
): Promise<Answer> {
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

/** About an hour's worth, so that an event which has waited out an outage of ours is not dropped at its first failure. */
const FEWEST_FAILURES = 12;

/** An event that is not taken is sent again under the same id, for some days. A 410 stops this node sending any. */
export function webhookSender(context: Context): (job: Job) => Promise<JobResult> {
  const { settings, clock, log } = context;
  const { WEBHOOK_URL, WEBHOOK_SECRET } = settings;
  let isGone = false;
  return async (job) => {
    if (!WEBHOOK_URL || !WEBHOOK_SECRET) return { result: 'stale' };
    if (isGone) return { result: 'gone' };
    const event = await eventOf(context, job);
    if (!event) return { result: 'stale' };
    const answer = await postEvent(WEBHOOK_URL, WEBHOOK_SECRET, job.id, event);
    const { ok, status, retryAfterMs } = answer;
    if (ok) return { result: 'sent' };
    if (status === 410) {
      if (!isGone) log.error('WEBHOOK_URL answered 410, so no more events are sent until a restart');
      isGone = true;
      return { result: 'gone' };
    }
    // A host's error page may quote the event, and names are not logged.
    const reason = status === null ? answer.reason : undefined;
    const givesUp = job.failures >= FEWEST_FAILURES && clock() > later(job.createdAt, limit.webhookDays * DAY);
    return givesUp ? { result: 'refused', status, reason } : { result: 'failed', status, reason, retryAfterMs };
  };
}
