import { limit } from '../../api/core/limits.ts';
import type { WebhookStatus } from '../../api/notifications/webhook/pause.ts';

const KEPT = `Each is kept for ${limit.pausedWebhookDays} days.`;
const DISCARD = 'If the host app is gone for good, run "carrom admin discard-webhook" with no WEBHOOK_URL.';

export function describeWebhook({ state, waiting, oldest }: WebhookStatus): string {
  const count = `Events waiting: ${waiting}${oldest ? `, the oldest from ${oldest.slice(0, 10)}` : ''}.`;
  return {
    unused: 'None is set. Only a host app needs one.',
    sending: `Events are being sent. ${count}`,
    gone: `Paused, since WEBHOOK_URL answered 410. ${count} ${KEPT} Restart the server, or run "carrom admin resume-webhook". ${DISCARD}`,
    'no-url': `Paused, since this site had a WEBHOOK_URL and now has none. ${count} ${KEPT} Set it and restart the server. ${DISCARD}`,
  }[state];
}
