// What players ask of each other in a match, which needs a signal.
import { DAY } from '../../../api/core/clock.ts';
import { chooseFromMenu, control } from '../../../harness/online.ts';
import { type Device, matchAt, pathOf } from '../device.ts';
import { rivalOf } from '../memory.ts';
import { type Fact, isChallenged, isTurnOf, matchOf, seatOf, type Truth } from '../truth.ts';
import { deed, devicesAndMatches, inMatch, type Kind, type Scene } from './step.ts';

type Asking = {
  does: string;
  request?: string;
  when(match: Fact, device: Device, scene: Scene): boolean;
  act(device: Device, match: Fact, scene: Scene): Promise<void>;
  /** What the server must then say of the match. */
  leaves(now: Fact, device: Device, was: Fact): boolean;
};

function asking(weight: number, { does, request, when, act, leaves }: Asking): Kind {
  return {
    weight,
    choices: (scene) =>
      devicesAndMatches(scene, (match, device) => when(match, device, scene)).map(([device, match]) =>
        deed(scene, device, match, {
          ...{ does, request, act: () => act(device, match, scene) },
          effect: inMatch(match, `the server has it, once, when a player ${does}`, (now) => leaves(now, device, match)),
        }),
      ),
  };
}

async function confirm({ page }: Device, item: string, action: string): Promise<void> {
  await chooseFromMenu(page, item);
  await page
    .getByRole('dialog', { name: /\?$|^Block/ })
    .locator(control(page, action))
    .click();
}

const isPlaying = ({ status }: Fact): boolean => status === 'playing';
const asksOff = (match: Fact, { player }: Device): boolean => match.wantsOff.includes(seatOf(match, player));
const waitsOnRival = (match: Fact, { player }: Device): boolean => isPlaying(match) && !isTurnOf(match, player);

/** New matches need two players who are neither suspended nor blocked, and few at a time keep each one moving. */
export const mayStartMatch = ({ world: { memory }, truth }: Scene): boolean =>
  !memory.suspended && !memory.blocker && truth.matches.filter(({ endedAt }) => !endedAt).length < 3;

function mayAskRematch(match: Fact, truth: Truth): boolean {
  const isTakenUp = (matchOf(truth, match.rematchId)?.status ?? 'cancelled') !== 'cancelled';
  return match.status === 'over' && !match.competition && !isTakenUp && match.number > truth.matches.length - 4;
}

export const ASKING: Record<string, Kind> = {
  offer: asking(3, {
    does: 'asks to call it off',
    request: 'offers',
    when: (match) => isPlaying(match) && match.wantsOff.length === 0,
    act: ({ page }) => chooseFromMenu(page, 'Ask to call it off'),
    leaves: asksOff,
  }),
  decline: asking(8, {
    does: 'declines to call it off',
    request: 'offers',
    when: (match, { player }) => match.unread[player]?.includes('call-off') === true,
    act: ({ page }) => control(page, 'Decline').click(),
    leaves: (match) => isPlaying(match) && match.wantsOff.length === 0,
  }),
  agree: asking(2, {
    does: 'agrees to call it off',
    request: 'offers',
    when: (match, device) => isPlaying(match) && match.wantsOff.length > 0 && !asksOff(match, device),
    act: (device) => confirm(device, 'Agree to call it off', 'Call it off'),
    leaves: ({ cancellation }) => cancellation?.reason === 'agreed',
  }),
  resign: asking(2, {
    does: 'resigns',
    request: 'resignation',
    when: isPlaying,
    act: (device) => confirm(device, 'Resign', 'Resign'),
    leaves: ({ endedAt }) => endedAt !== null,
  }),
  giveTime: asking(3, {
    does: 'gives more time',
    request: 'extensions',
    when: (match, device, { truth }) =>
      waitsOnRival(match, device) && !match.finishBy && Date.parse(match.deadline ?? '') < truth.now + 3 * DAY,
    act: ({ page }) => chooseFromMenu(page, 'Give more time'),
    leaves: (now, _, was) => Math.round((Date.parse(`${now.deadline}`) - Date.parse(`${was.deadline}`)) / DAY) === 1,
  }),
  nudge: asking(3, {
    does: 'nudges',
    request: 'nudge',
    when: (match, device, { world: { memory, devices } }) =>
      waitsOnRival(match, device) &&
      !(match.nudged || memory.suspended || memory.blocker) &&
      !devices.some((other) => other.player !== device.player && matchAt(pathOf(other)) === match.id),
    act: ({ page }) => control(page, 'Nudge').click(),
    leaves: ({ nudged }) => nudged,
  }),
  block: asking(1, {
    does: 'blocks the other',
    // A blocker's message is rightly refused, so none may be waiting.
    when: (match, { player }, { world: { memory, devices } }) =>
      isPlaying(match) &&
      !memory.blocker &&
      !devices.some((each) => each.player === player && each.messages.length > 0),
    async act(device, _, { world: { memory } }) {
      const { page, player } = device;
      await chooseFromMenu(page, 'Block or report');
      await control(page, `Block ${rivalOf(player)}`).click();
      const answered = page.waitForEvent('requestfinished', (request) => request.url().includes('/blocks/'));
      await control(page, 'Block').click();
      await answered;
      memory.blocker = player;
    },
    leaves: isPlaying,
  }),
  rematch: asking(6, {
    does: 'asks for a rematch',
    request: 'rematch',
    when: (match, _, scene) => mayStartMatch(scene) && mayAskRematch(match, scene.truth),
    act: ({ page }) => control(page, 'Rematch').click(),
    leaves: (now, _, was) => now.rematchId !== was.rematchId,
  }),
  accept: asking(6, {
    does: 'accepts the challenge',
    request: 'acceptance',
    when: (match, { player }, { world }) => isChallenged(match, player) && !world.memory.suspended,
    act: ({ page }) => control(page, 'Accept').click(),
    leaves: ({ status }) => status === 'playing',
  }),
  refuse: asking(2, {
    does: 'declines the challenge',
    request: 'cancellation',
    when: (match, { player }) => isChallenged(match, player),
    act: ({ page }) => control(page, 'Decline').click(),
    leaves: ({ cancellation }) => cancellation?.reason === 'declined',
  }),
};
