import { ECDH } from 'node:crypto';
import { z } from 'zod';
import { limit } from '../../core/limits.ts';
import type { NotificationSwitch } from '../../players/schemas.ts';

function isPointOnCurve(key: string): boolean {
  try {
    return Buffer.from(key, 'base64url').length === 65 && Boolean(ECDH.convertKey(key, 'prime256v1', 'base64url'));
  } catch {
    return false;
  }
}

const base64 = z.string().regex(/^[\w+/-]{1,100}={0,2}$/, { error: 'must be base64url', abort: true });

export const subscriptionSchema = z
  .object({
    endpoint: z.string().max(limit.endpointCharacters),
    expirationTime: z.number().nullable().optional().describe('Not used: the push service says when it has ended.'),
    keys: z.object({
      p256dh: base64.refine(isPointOnCurve, 'must be a P-256 public key'),
      auth: base64.refine((secret) => Buffer.from(secret, 'base64url').length === 16, 'must be 16 bytes'),
    }),
  })
  .describe("A browser's `PushSubscription.toJSON()`.");

export const pushKeySchema = z.object({ publicKey: z.string() });

export const subscriptionStatusSchema = z.object({
  endpoint: z
    .string()
    .nullable()
    .describe("This session's. Null if it has none, or if the push service has said that it is dead."),
});

export const pushCheckSchema = z.object({
  result: z
    .enum(['sent', 'gone', 'refused', 'failed'])
    .describe('`gone` has ended the subscription. `failed` may pass if it is tried later, and `refused` will not.'),
});

/**
 * Safari reads these inside the notification, and the standard one level up. Unless a push is `mutable`, an iPhone
 * shows it without waking our service worker, which is what closes the match's last one.
 */
type InBothPlaces = { app_badge: number; mutable: true };

/** What a device receives: Declarative Web Push, with `data` for our service worker. */
export type PushMessage = {
  web_push: 8030;
  notification: {
    title: string;
    body: string;
    navigate: string;
    tag: string;
    data: { kind: NotificationSwitch | 'seat' | 'test'; matchId: string | null; seq: number | null };
  } & InBothPlaces;
} & InBothPlaces;
