// What happens away from the three devices: time, the operator, and a player's calls to the API.

import { runCommand } from '../../../api/admin/commands.ts';
import { DAY } from '../../../api/core/clock.ts';
import type { NewMatch } from '../../../api/matches/schemas.ts';
import { control } from '../../../harness/online.ts';
import { caller } from '../../../harness/players.ts';
import { dailyBoard } from '../../../shared-sim/internal.ts';
import { LESSONS } from '../../../web/solo/learn/lessons.ts';
import { pickUp, signIn } from '../device.ts';
import { NAMES, type Name, rivalOf } from '../memory.ts';
import { dateAt } from '../truth.ts';
import { passTime, SPELL_MS, type World } from '../world.ts';
import { mayStartMatch } from './asking.ts';
import type { Kind, Step } from './step.ts';

const GAMES: Record<string, NewMatch> = {
  'with a day a turn': { turnDays: 1 },
  'with no time limit': {},
  'from the last coin': { position: LESSONS.win.position, format: 'one-board', turnDays: 1 },
  'from five coins': { position: LESSONS.pot.position, format: 'one-board', turnDays: 1 },
};

function starting(
  weight: number,
  does: string,
  start: (world: World, name: Name, game: NewMatch) => Promise<unknown>,
): Kind {
  return {
    weight,
    choices: (scene) =>
      (mayStartMatch(scene) ? NAMES : []).flatMap((name) =>
        Object.entries(GAMES).map(([terms, game]) => ({
          text: `${name} ${does} ${terms}, as match ${scene.truth.matches.length + 1}`,
          take: () => start(scene.world, name, game),
        })),
      ),
  };
}

async function setSuspended({ server, players, memory }: World, name: Name, isSuspended: boolean): Promise<void> {
  const command = {
    name: isSuspended ? 'suspend' : 'unsuspend',
    input: { id: players[name].id },
    by: 'finder',
  } as const;
  const reply = await runCommand(server.context, command);
  if ('refusal' in reply) throw new Error(reply.refusal);
  memory.suspended = isSuspended ? name : null;
}

function passing(world: World, spells: number): Step {
  const until = new Date(world.startedAt + (world.spells + spells) * SPELL_MS);
  const day = Math.floor(until.getTime() / DAY) - Math.floor(world.startedAt / DAY) + 1;
  return {
    text: `time passes until ${until.toISOString().slice(11, 16)} on day ${day}`,
    take: () => passTime(world, spells),
  };
}

const invite = starting(5, 'starts a match', async ({ players }, name, game) => {
  const { inviteToken } = (await players[name].post('/api/matches', game).expect(201)).body;
  await players[rivalOf(name)].post(`/api/invites/${inviteToken}/accept`).expect(200);
});

const challenge = starting(2, 'sends a challenge', ({ players }, name, game) =>
  players[name].post('/api/matches', { ...game, opponent: players[rivalOf(name)].id }).expect(201),
);

export const OUTSIDE: Record<string, Kind> = {
  invite,
  // Only someone who has been played can be challenged.
  challenge: { ...challenge, choices: (scene) => (scene.truth.matches.length > 0 ? challenge.choices(scene) : []) },
  time: { weight: 7, choices: ({ world }) => [1, 1, 2, 4].map((spells) => passing(world, spells)) },
  daily: {
    weight: 2,
    choices: ({ world, truth }) =>
      NAMES.filter((name) => name !== world.memory.suspended).map((name) => ({
        text: `${name} clears today’s board elsewhere`,
        async take(): Promise<void> {
          const date = dateAt(truth.now);
          const { solution } = dailyBoard((Date.parse(date) - Date.UTC(2026, 0, 1)) / DAY);
          await world.players[name].post(`/api/daily/${date}/attempts`, { actions: solution }).expect(201);
        },
      })),
  },
  unblock: {
    weight: 6,
    choices: ({ world: { devices, memory, players } }) =>
      NAMES.filter((name) => name === memory.blocker && name !== memory.suspended).map((name) => ({
        text: `${name} lifts the block`,
        async take(): Promise<void> {
          await players[name].delete(`/api/me/blocks/${players[rivalOf(name)].id}`).expect(204);
          memory.blocker = null;
          await Promise.all(devices.filter(({ player }) => player === name).map(pickUp));
        },
      })),
  },
  suspend: {
    weight: 1,
    choices: ({ world }) =>
      (world.memory.suspended ? [] : NAMES).map((name) => ({
        text: `${name} is suspended`,
        take: () => setSuspended(world, name, true),
      })),
  },
  unsuspend: {
    weight: 12,
    choices: ({ world }) =>
      NAMES.filter((name) => name === world.memory.suspended).map((name) => ({
        text: `${name} may play again`,
        async take(): Promise<void> {
          await setSuspended(world, name, false);
          await Promise.all(world.devices.filter(({ player }) => player === name).map(pickUp));
        },
      })),
  },
  signOut: {
    weight: 1,
    choices: ({ world: { devices, players, memory, server } }) =>
      devices
        .filter(({ player, isSignedOut }) => !isSignedOut && player !== memory.suspended)
        .map((device) => ({
          text: `${device.label} is signed out from another device`,
          async take(): Promise<void> {
            const listed = (await caller(server.url, device.token).get('/api/me/devices').expect(200)).body.devices;
            const { id } = listed.find(({ current }: { current: boolean }) => current);
            await players[device.player].delete(`/api/me/devices/${id}`).expect(204);
            device.isSignedOut = true;
          },
        })),
  },
  signIn: {
    weight: 12,
    choices: ({ world: { devices, players, memory } }) =>
      devices
        .filter(({ isSignedOut, signal, player }) => isSignedOut && signal !== 'none' && player !== memory.suspended)
        .map((device) => ({
          text: `${device.label} is linked again`,
          device,
          async take(): Promise<void> {
            const hasLost = device.shots.length + device.messages.length > 0;
            Object.assign(device, { shots: [], messages: [], refused: new Set(), drafts: new Map() });
            await signIn(device, players[device.player]);
            // What was lost is said until it is put away.
            const notice = device.page.locator('.strip', { hasText: 'was signed out' });
            if (hasLost) await notice.locator(control(device.page, 'Dismiss')).click();
          },
        })),
  },
};
