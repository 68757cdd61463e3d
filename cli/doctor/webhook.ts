import { randomUUID } from 'node:crypto';
import { ownOrigin } from '../../api/core/http/origin.ts';
import type { Settings } from '../../api/core/settings.ts';
import { isPaused } from '../../api/notifications/webhook/pause.ts';
import type { WebhookEvent } from '../../api/notifications/webhook/schemas.ts';
import { postEvent } from '../../api/notifications/webhook/transport.ts';
import { ask } from '../admin/run.ts';
import { describeWebhook } from '../admin/webhook-status.ts';
import { type Finding, findingsAbout } from './finding.ts';

const webhook = findingsAbout('Webhook');
const NOBODY = '00000000-0000-0000-0000-000000000000';

/** It has every field of a real one, so that a receiver which has never heard of it takes it for a stranger's. */
const testEvent = (origin: string): WebhookEvent => ({
  type: 'test',
  timestamp: new Date().toISOString(),
  data: {
    matchId: NOBODY,
    seq: 0,
    player: { id: NOBODY, name: 'Nobody', externalId: null, seat: 0 },
    result: null,
    title: 'A test',
    body: 'This event is from carrom doctor.',
    url: origin,
    pictureUrl: `${origin}/pictures/rack-standard.jpg`,
  },
});

function adviceFor(status: number): string {
  if (status === 410) return 'That pauses all events: have it answer 2xx';
  if (status < 400) return 'No redirect is followed: set WEBHOOK_URL to where it leads';
  if ([400, 401, 403].includes(status)) return 'Give it the same WEBHOOK_SECRET, and check both clocks';
  return status < 500 ? 'Check the path in WEBHOOK_URL' : 'See its log';
}

async function sendTestEvent(url: string, secret: string, origin: string): Promise<Finding> {
  const { ok, status, reason } = await postEvent(url, secret, randomUUID(), testEvent(origin));
  if (ok) return webhook.ok('It took a signed test event.');
  if (status === null) return webhook.fault(`Cannot reach WEBHOOK_URL (${reason}). Start it, and check the address.`);
  return webhook.fault(`It answered ${status} to a signed test event. ${adviceFor(status)}.`);
}

export async function checkWebhook(settings: Settings): Promise<Finding[]> {
  const { WEBHOOK_URL, WEBHOOK_SECRET } = settings;
  // A database that cannot be read has a finding of its own.
  const status = await ask({ ...settings, LOG_LEVEL: 'silent' }, 'webhook', {}).catch(() => null);
  const findings = status && isPaused(status.state) ? [webhook.fault(describeWebhook(status))] : [];
  if (WEBHOOK_URL && WEBHOOK_SECRET)
    findings.push(await sendTestEvent(WEBHOOK_URL, WEBHOOK_SECRET, ownOrigin(settings, settings.PORT)));
  return findings.length > 0 ? findings : [webhook.ok('None is set. Only a host app needs one.')];
}
