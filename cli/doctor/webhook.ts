import { randomUUID } from 'node:crypto';
import type { Settings } from '../../api/core/settings.ts';
import type { WebhookEvent } from '../../api/host-apps/schemas.ts';
import { postEvent } from '../../api/host-apps/webhooks.ts';
import { type Finding, findingsAbout } from './finding.ts';

const webhook = findingsAbout('Webhook');
const NOBODY = '00000000-0000-0000-0000-000000000000';

/** It has every field of a real one, so that a receiver which has never heard of it takes it for a stranger's. */
const testEvent = (): WebhookEvent => ({
  type: 'test',
  timestamp: new Date().toISOString(),
  data: {
    matchId: NOBODY,
    seq: 0,
    player: { id: NOBODY, name: 'Nobody', externalId: null, seat: 0 },
    result: null,
    title: 'A test',
    body: 'This event is from carrom doctor.',
    url: null,
  },
});

function adviceFor(status: number): string {
  if (status === 410) return 'That stops all events: have it answer 2xx, then restart the server';
  if (status < 400) return 'No redirect is followed: set WEBHOOK_URL to where it leads';
  if ([400, 401, 403].includes(status)) return 'Give it the same WEBHOOK_SECRET, and check both clocks';
  return status < 500 ? 'Check the path in WEBHOOK_URL' : 'See its log';
}

export async function checkWebhook({ WEBHOOK_URL, WEBHOOK_SECRET }: Settings): Promise<Finding[]> {
  if (!WEBHOOK_URL || !WEBHOOK_SECRET) return [webhook.ok('None is set. Only a host app needs one.')];
  const { ok, status, reason } = await postEvent(WEBHOOK_URL, WEBHOOK_SECRET, randomUUID(), testEvent());
  if (ok) return [webhook.ok('It took a signed test event.')];
  if (status === null) return [webhook.fault(`Cannot reach WEBHOOK_URL (${reason}). Start it, and check the address.`)];
  return [webhook.fault(`It answered ${status} to a signed test event. ${adviceFor(status)}.`)];
}
