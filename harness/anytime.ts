import { afterAll, beforeAll, expect } from 'vitest';
import type { NewMatch } from '../api/matches/schemas.ts';
import { LESSONS } from '../web/solo/learn/lessons.ts';
import { caller, startMatch, type Table, type TestPlayer, via } from './players.ts';
import { type Inbox, type PushService, startPushService } from './push-service.ts';
import { startServer, type TestServer } from './server.ts';
import type { Env } from './storage.ts';

export type World = { server: TestServer; push: PushService };

/** From `position`, seat 0 pockets the queen, covers her with the second shot, and still has the turn. */
export const QUEEN_AND_COVER = LESSONS.queen;
/** From `position`, seat 0 wins the board with one shot. */
export const LAST_COIN = LESSONS.win;

/** A server and the only push service that it sends to, for the tests of one file. Neither may log an error. */
export function useWorld(settings: Env = {}): World {
  const world = {} as World;
  beforeAll(async () => {
    world.push = await startPushService();
    world.server = await startServer({ PUSH_ALLOW_ORIGINS: world.push.origin, ...settings });
  });
  afterAll(async () => {
    await world.push.stop();
    await world.server.stop();
    expect(world.server.logs.filter((line) => /"level":(50|"error")/.test(line))).toEqual([]);
  });
  return world;
}

export async function subscribe(player: TestPlayer, push: PushService): Promise<Inbox> {
  const inbox = push.subscribe();
  await player.put('/api/push/subscription', inbox.subscription).expect(204);
  return inbox;
}

/** The same player on one more device. */
export async function linkDevice(player: TestPlayer): Promise<TestPlayer> {
  const { code } = (await player.post('/api/me/link-codes').expect(201)).body;
  const { token } = (await caller(player.url).post('/api/sessions', { code }).expect(201)).body;
  return via({ ...player, token }, player.url);
}

export type NotifiedTable = Table & { path: string; ashas: Inbox; bens: Inbox };

/** As `startMatch`, and then each player subscribes one device. */
export async function startNotifiedMatch({ server, push }: World, options?: NewMatch): Promise<NotifiedTable> {
  const table = await startMatch(server.url, options);
  const [ashas, bens] = await Promise.all(table.players.map((player) => subscribe(player, push)));
  return { ...table, path: `/api/matches/${table.id}`, ashas, bens };
}

/** What a device has been told since this was last asked, as "title: body", once all that is due has been sent. */
export async function takePushes({ server }: World, inbox: Inbox): Promise<string[]> {
  await server.advance(0);
  return inbox.received.splice(0).map(({ message: { notification } }) => `${notification.title}: ${notification.body}`);
}
