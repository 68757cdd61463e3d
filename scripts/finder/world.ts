// A server, two friends on three devices, and the secretary of their club.
import type { Browser } from 'playwright-core';
import { MINUTE } from '../../api/core/clock.ts';
import { signUp, type TestPlayer } from '../../harness/players.ts';
import { type Inbox, startPushService } from '../../harness/push-service.ts';
import { startServer, type TestServer } from '../../harness/server.ts';
import { type Device, openDevice, pickUp } from './device.ts';
import type { Memory, Name } from './memory.ts';

export type World = {
  server: TestServer;
  /** Sessions that no device has, by which the finder asks the server. */
  players: Record<Name, TestPlayer>;
  secretary: TestPlayer;
  inboxes: Record<Name, Inbox>;
  /** The matches whose turn has passed to a player who has had no push about them since. */
  untold: Record<Name, string[]>;
  devices: Device[];
  memory: Memory;
  /** How many spells have passed. */
  spells: number;
  startedAt: number;
  stop(): Promise<void>;
};

/**
 * Time passes in spells of this length, from five past nine in the morning. No deadline, midnight or end of quiet hours
 * then falls within minutes of a step, so how long the steps really take decides nothing.
 */
export const SPELL_MS = 430 * MINUTE;

/** Ben's, in UTC. Asha has none. */
export const QUIET_HOURS = { from: 22, to: 7 };

export async function startWorld(browser: Browser): Promise<World> {
  const push = await startPushService();
  const server = await startServer({ PUSH_ALLOW_ORIGINS: push.origin, LOG_LEVEL: 'error' });
  const startedAt = new Date().setUTCHours(24 + 9, 5, 0, 0);
  await server.advance(startedAt - Date.now());

  const [Asha, Ben, secretary] = await Promise.all(['Asha', 'Ben', 'Chitra'].map((name) => signUp(server.url, name)));
  const inboxes = { Asha: push.subscribe(), Ben: push.subscribe() };
  await Asha.put('/api/push/subscription', inboxes.Asha.subscription).expect(204);
  await Ben.put('/api/push/subscription', inboxes.Ben.subscription).expect(204);
  const [from, to] = [QUIET_HOURS.from, QUIET_HOURS.to].map((hour) => `${hour}:00`.padStart(5, '0'));
  await Ben.patch('/api/me', { timeZone: 'UTC', quietHours: { from, to } }).expect(200);

  const devices = await Promise.all([Asha, Ben].map((player) => openDevice(browser, server, player, 'phone')));
  // Not with the others: a player has one link code at a time.
  devices.push(await openDevice(browser, server, Asha, 'tablet'));
  return {
    ...{
      server,
      players: { Asha, Ben },
      secretary,
      inboxes,
      devices,
      spells: 0,
      startedAt,
      untold: { Asha: [], Ben: [] },
    },
    memory: {
      suspended: null,
      blocker: null,
      rulings: new Map(),
      blockedIn: new Set(),
      sawResult: { Asha: new Set(), Ben: new Set() },
    },
    async stop(): Promise<void> {
      await Promise.all(devices.map(({ context, network }) => context.close().then(network.stop)));
      await server.stop();
      await push.stop();
    },
  };
}

export async function passTime(world: World, spells: number): Promise<void> {
  const { server, devices } = world;
  world.spells += spells;
  const gap = world.startedAt + world.spells * SPELL_MS - server.context.clock().getTime();
  // Devices first: one that had heard the server's new time would add the gap to it.
  await Promise.all(devices.map(({ context }) => context.clock.fastForward(gap)));
  await server.advance(gap);
  await Promise.all(devices.map(pickUp));
}
