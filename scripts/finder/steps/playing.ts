// Shooting and writing, which a device does with or without a signal.
import { control } from '../../../harness/online.ts';
import { playShot } from '../../../harness/table.ts';
import { chooseAction, type Match, type Shot } from '../../../shared-sim/index.ts';
import { type Device, matchAt, pathOf } from '../device.ts';
import { canReach } from '../look.ts';
import { stateOffline } from '../memory.ts';
import { type Fact, isChallenged, seatOf } from '../truth.ts';
import { deed, type Kind, type Scene, uncover } from './step.ts';

type Board = { device: Device; match: Fact; state: Match; mayShoot: boolean };

/** Every board that a device could show now, as that device knows it. */
function boardsIn({ world, truth }: Scene): Board[] {
  return world.devices.flatMap((device) => {
    const isOffline = device.signal === 'none';
    const known = isOffline ? [...device.boards.values()] : canReach(world, device) ? truth.matches : [];
    return known.flatMap((match) => {
      const state = isOffline ? stateOffline(device, match.id) : match.state;
      if (!state || match.endedAt || isChallenged(match, device.player)) return [];
      return { device, match, state, mayShoot: !state.result && state.turn === seatOf(match, device.player) };
    });
  });
}

/** Few steps would otherwise be taken offline, where a device has few boards. */
function favouringOffline(boards: Board[], luck: number): Board[] {
  const offline = boards.filter(({ device }) => device.signal === 'none');
  return offline.length > 0 && luck % 3 > 0 ? offline : boards;
}

/** The server turns each rack at random, so a shot at one could not be repeated. It is missed on purpose. */
function shotAt(state: Match, luck: number): Shot {
  if (!state.setup.position) return { placement: (luck % 200) * 100 - 10_000, angle: 180_000, power: 0 };
  const { placement, angle, power } = chooseAction(state, 'medium', luck) as Shot;
  return { placement, angle, power };
}

async function type(device: Device, text: string): Promise<void> {
  await device.page.getByRole('button', { name: /^Messages/ }).click();
  await device.page.getByLabel('Your message').fill(text);
}

function writing(weight: number, does: string, button: 'Send' | 'Send with my shot'): Kind {
  const isHeld = button !== 'Send';
  return {
    weight,
    choices: (scene) =>
      favouringOffline(boardsIn(scene), scene.luck)
        .filter(({ device, mayShoot }) => (mayShoot || !isHeld) && device.player !== scene.world.memory.blocker)
        .map(({ device, match, state }) =>
          deed(scene, device, match, {
            does,
            request: isHeld ? undefined : 'messages',
            async act(): Promise<void> {
              const text = `Hello ${scene.luck}`;
              await type(device, text);
              await control(device.page, button).click();
              device.drafts.delete(match.id);
              device.messages.push({ matchId: match.id, text, ...(isHeld && { heldAt: state.seq }) });
            },
          }),
        ),
  };
}

export const PLAYING: Record<string, Kind> = {
  shoot: {
    weight: 16,
    choices: (scene) =>
      favouringOffline(
        boardsIn(scene).filter(({ mayShoot }) => mayShoot),
        scene.luck,
      ).map(({ device, match, state }) =>
        deed(scene, device, match, {
          does: 'shoots',
          request: 'shots',
          async act(): Promise<void> {
            const shot = shotAt(state, scene.luck);
            await playShot(device.page, shot);
            device.refused.delete(match.id);
            device.shots.push({ matchId: match.id, seq: state.seq, seat: state.turn, shot });
          },
        }),
      ),
  },
  write: writing(4, 'writes', 'Send'),
  writeWithShot: writing(2, 'writes a message to go with the shot', 'Send with my shot'),
  halfWrite: {
    weight: 2,
    choices: (scene) =>
      boardsIn(scene).map(({ device, match }) =>
        deed(scene, device, match, {
          does: 'half writes a message',
          async act(): Promise<void> {
            await type(device, `I was going to ${scene.luck}`);
            device.drafts.set(match.id, `I was going to ${scene.luck}`);
          },
        }),
      ),
  },
  read: {
    weight: 3,
    choices(scene) {
      const boards = boardsIn(scene);
      const drafted = boards.filter(({ device, match }) => device.drafts.has(match.id));
      return (drafted.length > 0 ? drafted : boards).map(({ device, match }) =>
        deed(scene, device, match, {
          does: 'opens the messages',
          act: () => device.page.getByRole('button', { name: /^Messages/ }).click(),
        }),
      );
    },
  },
  dismiss: {
    weight: 3,
    choices: ({ world }) =>
      world.devices
        .filter((device) => canReach(world, device) && device.refused.has(matchAt(pathOf(device)) ?? ''))
        .map((device) => ({
          text: `${device.label}: puts away the notice of a refused shot`,
          device,
          async take(): Promise<void> {
            await uncover(device);
            await device.page.getByRole('alert').locator(control(device.page, 'Dismiss')).click();
            device.refused.delete(matchAt(pathOf(device)) ?? '');
          },
        })),
  },
};
