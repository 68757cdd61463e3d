// Going from screen to screen, and in and out of signal.
import { control } from '../../../harness/online.ts';
import { type Device, matchAt, pathOf, setSignal } from '../device.ts';
import { canReach } from '../look.ts';
import { type Kind, openMatch, type Step, uncover } from './step.ts';

/** Older matches are left alone, or a long run would do little but look at them. */
const RECENT = 4;

function onEachDevice(
  weight: number,
  does: string,
  isFit: (device: Device) => boolean,
  take: (device: Device) => Promise<unknown>,
): Kind {
  const stepOn = (device: Device): Step => ({ text: `${device.label}: ${does}`, device, take: () => take(device) });
  return { weight, choices: ({ world }) => world.devices.filter(isFit).map(stepOn) };
}

async function goHome(device: Device): Promise<void> {
  await uncover(device);
  await control(device.page, 'Back').click();
  await device.page.waitForURL('/');
}

export const MOVING: Record<string, Kind> = {
  open: {
    weight: 10,
    choices: ({ world, truth }) =>
      world.devices.flatMap((device) =>
        truth.matches
          .filter(({ endedAt, number }) => !endedAt || number > truth.matches.length - RECENT)
          .filter(({ id }) => id !== matchAt(pathOf(device)) && (device.signal !== 'none' || device.boards.has(id)))
          .map((match) => ({
            text: `${device.label}: opens match ${match.number}`,
            device,
            take: () => openMatch(device, match),
          })),
      ),
  },
  home: onEachDevice(8, 'goes Home', (device) => pathOf(device) !== '/', goHome),
  list: {
    weight: 1,
    choices: ({ world }) =>
      world.devices
        .filter((device) => canReach(world, device))
        .map((device) => ({
          text: `${device.label}: lists all matches`,
          device,
          take: () => device.page.goto('/matches'),
        })),
  },
  reload: onEachDevice(
    4,
    'reloads',
    () => true,
    ({ page }) => page.reload(),
  ),
  back: onEachDevice(
    2,
    'goes back',
    (device) => pathOf(device) !== '/',
    ({ page }) => page.goBack(),
  ),
  offline: onEachDevice(
    4,
    'goes offline',
    ({ signal }) => signal === 'good',
    (device) => setSignal(device, 'none'),
  ),
  online: onEachDevice(
    7,
    'comes online',
    ({ signal }) => signal === 'none',
    (device) => setSignal(device, 'good'),
  ),
  slow: onEachDevice(
    1,
    'takes three seconds a request',
    ({ signal }) => signal === 'good',
    (device) => setSignal(device, 'slow'),
  ),
  quick: onEachDevice(
    30,
    'is quick again',
    ({ signal }) => signal === 'slow',
    (device) => setSignal(device, 'good'),
  ),
};
