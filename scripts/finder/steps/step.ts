import { setTimeout as pause } from 'node:timers/promises';
import { control } from '../../../harness/online.ts';
import { type Device, matchAt, pathOf } from '../device.ts';
import { canReach } from '../look.ts';
import { type Fact, matchOf, type Truth } from '../truth.ts';
import type { World } from '../world.ts';

export type Step = {
  text: string;
  /** Whose screen to show if it cannot be taken. */
  device?: Device;
  isReplyLost?: boolean;
  take(): Promise<unknown>;
  /** What the server must then say. */
  effect?: { about: string; holds(truth: Truth): boolean };
};

/** `luck` is drawn once for each step, so that listing the choices uses up no random numbers. */
export type Scene = { world: World; truth: Truth; luck: number };

/** A kind of thing that people do: how often, and each way in which it could be done now. */
export type Kind = { weight: number; choices(scene: Scene): Step[] };

export function inMatch({ id }: Fact, about: string, holds: (match: Fact) => boolean): Step['effect'] {
  return { about, holds: (truth) => holds(matchOf(truth, id) as Fact) };
}

/** Puts away whatever lies over the screen. */
export async function uncover({ page }: Device): Promise<void> {
  await page.locator('.toast [aria-label="Dismiss"]').evaluateAll((buttons: HTMLElement[]) => {
    for (const button of buttons) button.click();
  });
  const dialog = page.getByRole('dialog');
  if (await dialog.isVisible()) await dialog.locator(control(page, 'Close')).click();
}

/** By its row if there is one, and otherwise by its link, as from a notification. */
export async function openMatch(device: Device, { id }: Fact): Promise<void> {
  const { page } = device;
  await uncover(device);
  if (matchAt(pathOf(device)) === id) return;
  const row = page.locator(`.match-row:not(.quiet) > a[href^="/m/${id}"]`);
  await ((await row.isVisible()) ? row.click() : page.goto(`/m/${id}`));
}

/** Every device that is in touch with the server, with each match for which `isFit` holds. */
export function devicesAndMatches(
  { world, truth }: Scene,
  isFit: (match: Fact, device: Device) => boolean,
): [Device, Fact][] {
  return world.devices
    .filter((device) => canReach(world, device))
    .flatMap((device) =>
      truth.matches.flatMap((match): [Device, Fact][] => (isFit(match, device) ? [[device, match]] : [])),
    );
}

/** `request` ends the address of the change that it sends at once, if any. */
type Deed = { does: string; request?: string; act(): Promise<void>; effect?: Step['effect'] };

async function giveUp(): Promise<never> {
  await pause(30_000, null, { ref: false });
  throw new Error('Nothing was sent.');
}

/** Opens a match and does something in it. One time in four, the server's reply is lost. */
export function deed({ luck }: Scene, device: Device, match: Fact, { does, request, act, effect }: Deed): Step {
  const isLost = request !== undefined && luck % 4 === 0 && device.signal === 'good';
  return {
    text: `${device.label}: ${does} in match ${match.number}${isLost ? ', and the reply is lost' : ''}`,
    device,
    effect,
    isReplyLost: isLost,
    async take(): Promise<void> {
      await openMatch(device, match);
      const lost =
        isLost &&
        device.network.loseAnswer(new RegExp(`^POST \\S+/${request} `), luck % 8 ? 'at-once' : 'after-headers');
      await act();
      if (lost) await Promise.race([lost, giveUp()]);
    },
  };
}
