// Standard Webhooks, on Web Crypto, since the client has no dependencies.
import type { CompetitionEvent, WebhookEvent } from '../api/notifications/webhook/schemas.ts';

/** An older request may be a recording. Each try of an event is signed afresh. */
const TOLERANCE_SECONDS = 300;

/** A request that did not come from the carrom server, or not lately. Answer it with 400. */
export class WebhookError extends Error {
  override readonly name = 'WebhookError';
}

const fromBase64 = (text: string): Uint8Array<ArrayBuffer> => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * Checks a request to `WEBHOOK_URL` and gives its event, with the `id` that every repeat of it shares. `body` is what
 * was sent, not yet parsed. `headers` are Node's or those of a `Request`.
 */
export async function verifyWebhook(
  secret: string,
  body: string | Uint8Array | ArrayBuffer,
  headers: Headers | Record<string, string | string[] | undefined>,
): Promise<(WebhookEvent | CompetitionEvent) & { id: string }> {
  if (!/^whsec_[A-Za-z0-9+/]+=*$/.test(secret))
    throw new TypeError('The secret must be as in WEBHOOK_SECRET: whsec_...');
  if (typeof body !== 'string' && !ArrayBuffer.isView(body) && !(body instanceof ArrayBuffer)) {
    throw new TypeError('The signature covers the exact bytes, so give the body as text or bytes, not parsed.');
  }
  const [id, timestamp, signatures] = ['webhook-id', 'webhook-timestamp', 'webhook-signature'].map((name) => {
    const value = typeof headers.get === 'function' ? headers.get(name) : (headers as Record<string, unknown>)[name];
    if (typeof value !== 'string') throw new WebhookError(`The ${name} header is missing.`);
    return value;
  });
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS)) {
    throw new WebhookError(`The webhook-timestamp is not within ${TOLERANCE_SECONDS} seconds of this machine's clock.`);
  }

  const text = typeof body === 'string' ? body : new TextDecoder().decode(body);
  const signed = new TextEncoder().encode(`${id}.${timestamp}.${text}`);
  const bytes = fromBase64(secret.slice('whsec_'.length));
  const key = await crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  for (const [, signature] of signatures.matchAll(/v1,([A-Za-z0-9+/]{43}=)/g)) {
    if (await crypto.subtle.verify('HMAC', key, fromBase64(signature), signed)) return { ...JSON.parse(text), id };
  }
  throw new WebhookError('The signature does not match the body and the secret.');
}
