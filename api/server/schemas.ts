import { z } from 'zod';

export const waySchema = z.object({
  proxies: z.int().describe('How many addresses `X-Forwarded-For` held.'),
  believed: z.int().describe('How many of those the server believed.'),
  sockets: z.boolean().describe('Whether it arrived as a WebSocket upgrade.'),
});

export type Way = z.infer<typeof waySchema>;
