import { createECDH, createPublicKey, randomBytes, randomUUID, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
// @ts-expect-error: the package has no types.
import { decrypt } from 'http_ece';
import type { PushMessage } from '../api/notifications/push/schemas.ts';

type Received = {
  message: PushMessage;
  headers: IncomingHttpHeaders;
  /** The VAPID token's claims and key, after its signature was checked. */
  vapid: { aud: string; sub: string; exp: number; key: string };
};

export type Reaction = { status: number; headers?: Record<string, string>; body?: string } | 'hang';

export type Inbox = {
  /** What a browser would PUT. */
  subscription: { endpoint: string; keys: { p256dh: string; auth: string } };
  /** Every request that was well signed and could be decrypted, and those of them that were answered 201. */
  attempts: Received[];
  received: Received[];
  /** How to answer the next requests. After these, 201. */
  script: Reaction[];
};

export type PushService = {
  origin: string;
  subscribe(): Inbox;
  /** Decides the answer for any inbox whose script is empty. */
  react: (received: Received) => Reaction;
  stop(): Promise<void>;
};

function checkVapid(authorization = '', origin: string): Received['vapid'] {
  const [, head, claims, signature, key] =
    /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)$/.exec(authorization) ?? [];
  const point = Buffer.from(key, 'base64url');
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const signed = Buffer.from(`${head}.${claims}`);
  if (!verify('sha256', signed, { key: publicKey, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url'))) {
    throw new Error('bad signature');
  }
  const { aud, sub, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  const life = exp - Date.now() / 1000;
  if (aud !== origin || life <= 0 || life > 24 * 3600 || !/^(mailto|https):/.test(sub)) throw new Error('bad claims');
  return { aud, sub, exp, key };
}

/** A push service on 127.0.0.1 that checks the token and decrypts the body, as a real one and a browser would. */
export async function startPushService(): Promise<PushService> {
  const inboxes = new Map<string, Inbox & { open(body: Buffer): PushMessage }>();
  const server = createServer(async (request, response) => {
    const inbox = inboxes.get(request.url ?? '');
    if (!inbox) return void response.writeHead(404).end();
    let received: Received;
    try {
      const vapid = checkVapid(request.headers.authorization, service.origin);
      received = { vapid, headers: request.headers, message: inbox.open(Buffer.concat(await request.toArray())) };
    } catch {
      return void response.writeHead(403).end();
    }
    inbox.attempts.push(received);
    const reaction = inbox.script.shift() ?? service.react(received);
    if (reaction === 'hang') return;
    if (reaction.status === 201) inbox.received.push(received);
    response.writeHead(reaction.status, reaction.headers).end(reaction.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const service: PushService = {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    react: () => ({ status: 201 }),
    subscribe(): Inbox {
      const path = `/push/${randomUUID()}`;
      const privateKey = createECDH('prime256v1');
      const keys = { p256dh: privateKey.generateKeys('base64url'), auth: randomBytes(16).toString('base64url') };
      const open = (body: Buffer): PushMessage =>
        JSON.parse(decrypt(body, { version: 'aes128gcm', privateKey, authSecret: keys.auth }).toString());
      const inbox = {
        subscription: { endpoint: service.origin + path, keys },
        attempts: [],
        received: [],
        script: [],
        open,
      };
      inboxes.set(path, inbox);
      return inbox;
    },
    async stop(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
  return service;
}
