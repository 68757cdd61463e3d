import { randomUUID } from 'node:crypto';
import type { ParsedMail } from 'mailparser';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { NewMatch } from '../../../api/matches/schemas.ts';
import type { World } from '../../../harness/anytime.ts';
import { codeIn, type MailServer, startMailServer } from '../../../harness/mail-server.ts';
import { signUp, type TestPlayer } from '../../../harness/players.ts';
import { startPushService } from '../../../harness/push-service.ts';
import { startServer } from '../../../harness/server.ts';
import type { Env } from '../../../harness/storage.ts';

export type MailWorld = World & { smtp: MailServer };
export type Reader = TestPlayer & { address: string };

export const newAddress = (): string => `${randomUUID()}@inbox.test`;

/** A server that sends mail. It may log no error, and no address. */
export function useMailWorld(settings: Env = {}): MailWorld {
  const world = {} as MailWorld;
  beforeAll(async () => {
    [world.push, world.smtp] = await Promise.all([startPushService(), startMailServer()]);
    world.server = await startServer({ PUSH_ALLOW_ORIGINS: world.push.origin, ...world.smtp.env, ...settings });
  });
  afterEach(() => {
    world.smtp.react = () => undefined;
  });
  afterAll(async () => {
    await world.server.stop();
    await Promise.all([world.push.stop(), world.smtp.stop()]);
    expect(world.server.logs.filter((line) => /"level":(50|"error")|inbox\.test/.test(line))).toEqual([]);
  });
  return world;
}

/** What an address has been sent since this was last asked, once so much more time has passed. */
export async function takeMail({ server, smtp }: MailWorld, address: string, afterMs = 0): Promise<ParsedMail[]> {
  await server.advance(0);
  if (afterMs > 0) await server.advance(afterMs);
  return smtp.inbox(address).splice(0);
}

export async function confirm(world: MailWorld, player: TestPlayer, address = newAddress()): Promise<Reader> {
  await player.put('/api/me/email', { address }).expect(202);
  const [mail] = await takeMail(world, address);
  await player.put('/api/me/email/confirmation', { code: codeIn(mail) }).expect(200);
  return { ...player, address };
}

export async function newReader(world: MailWorld, name = 'Ben', address?: string): Promise<Reader> {
  return confirm(world, await signUp(world.server.url, name), address);
}

/** A match against a new player, who is to break. */
export async function meet(
  reader: TestPlayer,
  options: NewMatch = {},
  name = 'Asha',
): Promise<{ id: string; path: string; asha: TestPlayer }> {
  const asha = await signUp(reader.url, name);
  const { id, inviteToken } = (await asha.post('/api/matches', options).expect(201)).body;
  await reader.post(`/api/invites/${inviteToken}/accept`, { seatLink: false }).expect(200);
  return { id, path: `/api/matches/${id}`, asha };
}
