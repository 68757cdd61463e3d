import {
  discardWebhook,
  readWebhookStatus,
  resumeWebhook,
  type WebhookStatus,
} from '../notifications/webhook/pause.ts';
import { type AdminContext, logAct } from './acts.ts';

export const WEBHOOK_COMMANDS = {
  webhook: (context: AdminContext): Promise<WebhookStatus> => readWebhookStatus(context),

  async 'resume-webhook'(context: AdminContext): Promise<WebhookStatus> {
    await context.prisma.$transaction(async (transaction) => {
      await resumeWebhook(transaction, context.clock());
      await logAct(transaction, context, { act: 'resume-webhook' });
    });
    return readWebhookStatus(context);
  },

  'discard-webhook': (context: AdminContext): Promise<{ discarded: number }> =>
    context.prisma.$transaction(async (transaction) => {
      const discarded = await discardWebhook(transaction, context.settings);
      await logAct(transaction, context, { act: 'discard-webhook', detail: `${discarded} events` });
      return { discarded };
    }),
};
