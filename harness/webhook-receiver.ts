import { once } from 'node:events';
import { createServer } from 'node:http';
import { Webhook } from 'standardwebhooks';
import type { WebhookEvent } from '../api/notifications/webhook/schemas.ts';
import { requireFit } from './contract.ts';
import { freePort } from './ports.ts';
import type { Reaction } from './push-service.ts';

export const WEBHOOK_SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
export const SERVICE_KEY = 'a-service-key-that-is-long-enough-to-pass';

type Delivery = { id: string; path: string; event: WebhookEvent; taken: boolean };

export type Receiver = {
  url: string;
  /** Every request whose signature was good. */
  deliveries: Delivery[];
  /** How to answer the next requests. After these, 204. */
  script: Reaction[];
  start(): Promise<void>;
  stop(): Promise<void>;
};

export async function startReceiver(): Promise<Receiver> {
  const port = await freePort();
  const server = createServer(async (request, response) => {
    const headers = request.headers as Record<string, string>;
    const event = new Webhook(WEBHOOK_SECRET).verify(Buffer.concat(await request.toArray()), headers) as WebhookEvent;
    requireFit(
      event,
      'components',
      'schemas',
      event.type.startsWith('competition.') ? 'CompetitionEvent' : 'WebhookEvent',
    );
    const reaction = receiver.script.shift() ?? { status: 204 };
    const taken = reaction !== 'hang' && reaction.status === 204;
    receiver.deliveries.push({ id: headers['webhook-id'], path: request.url ?? '', event, taken });
    if (reaction !== 'hang') response.writeHead(reaction.status, reaction.headers).end();
  });
  const receiver: Receiver = {
    url: `http://127.0.0.1:${port}/hook`,
    deliveries: [],
    script: [],
    start: async () => void (await once(server.listen(port, '127.0.0.1'), 'listening')),
    async stop(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  await receiver.start();
  return receiver;
}
