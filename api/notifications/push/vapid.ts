import { generateVAPIDKeys, getVapidHeaders } from 'web-push';
import { HOUR } from '../../core/clock.ts';
import type { Queries } from '../../core/db/queries.ts';
import type { Settings } from '../../core/settings.ts';

type KeyPair = { publicKey: string; privateKey: string };

/** How this server proves to a push service that it is the one that a browser subscribed to. */
export type Vapid = {
  publicKey: string;
  authorization(service: string, ourOrigin: string): string;
};

/** Each token is signed for twelve hours, and Apple asks that it be reused for at least one. */
const TOKEN_REUSE = 6 * HOUR;
const MOST_TOKENS_KEPT = 1000;

/** A new pair would silently kill every subscription, so the first that any node makes is kept. */
async function keptKeys(queries: Queries): Promise<KeyPair> {
  await queries.secret.createMany({ data: { name: 'vapid', value: { ...generateVAPIDKeys() } }, skipDuplicates: true });
  return (await queries.secret.findUniqueOrThrow({ where: { name: 'vapid' } })).value as KeyPair;
}

export const isLocalName = (host: string): boolean => /(^|\.)localhost$/i.test(host);

/** A subject must be https or mailto, and Apple refuses one on localhost. */
export function subjectFor(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return protocol === 'https:' && !isLocalName(hostname) ? origin : 'mailto:carrom@example.com';
}

export async function loadVapid(queries: Queries, settings: Settings): Promise<Vapid> {
  const { publicKey, privateKey } =
    settings.VAPID_PUBLIC_KEY && settings.VAPID_PRIVATE_KEY
      ? { publicKey: settings.VAPID_PUBLIC_KEY, privateKey: settings.VAPID_PRIVATE_KEY }
      : await keptKeys(queries);
  const tokens = new Map<string, { header: string; signedAt: number }>();

  return {
    publicKey,
    authorization(service, ourOrigin): string {
      const subject = settings.VAPID_SUBJECT ?? subjectFor(ourOrigin);
      const key = `${service} ${subject}`;
      const kept = tokens.get(key);
      // Real time, not the game's clock: it is the push service that reads the expiry.
      if (kept && Date.now() - kept.signedAt < TOKEN_REUSE) return kept.header;
      const header = getVapidHeaders(service, subject, publicKey, privateKey, 'aes128gcm').Authorization;
      if (tokens.size >= MOST_TOKENS_KEPT) tokens.clear();
      tokens.set(key, { header, signedAt: Date.now() });
      return header;
    },
  };
}
