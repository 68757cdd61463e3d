// Holds every device against the server, again and again, until they agree or patience runs out.
import { setTimeout as pause } from 'node:timers/promises';
import { SCREEN_CHECKS } from './checks/all.ts';
import type { Disagreement, Sight } from './checks/check.ts';
import { lostReply } from './checks/lost-reply.ts';
import { type Device, matchAt, pathOf, pickUp } from './device.ts';
import { readScreen } from './screen.ts';
import type { Step } from './steps/step.ts';
import { matchOf, readStored, readTruth, type Truth } from './truth.ts';
import type { World } from './world.ts';

/** With no device, it is about the server or a push. */
export type Fault = Disagreement & { device?: Device };
export type Look = { truth: Truth; sights: Sight[]; faults: Fault[] };

const BETWEEN_LOOKS_MS = 60;

export const canReach = ({ memory }: World, device: Device): boolean =>
  device.signal !== 'none' && !device.isSignedOut && memory.suspended !== device.player;

async function sightOf(world: World, device: Device, truth: Truth): Promise<Sight> {
  const screen = await readScreen(device.page);
  const id = matchAt(screen.path);
  const isRivalHere = world.devices.some(
    (other) => other.player !== device.player && canReach(world, other) && matchAt(pathOf(other)) === id,
  );
  const stored = canReach(world, device)
    ? await readStored(world.players[device.player], device, truth, id)
    : undefined;
  return { screen, device, truth, stored, isRivalHere, memory: world.memory, match: matchOf(truth, id) };
}

async function lookOnce(world: World, { effect, device }: Step): Promise<Look> {
  const truth = await readTruth(world);
  const sights = await Promise.all(world.devices.map((device) => sightOf(world, device, truth)));
  const faults: Fault[] = sights.flatMap((sight, index) => {
    // A row for a match that is newer than the truth: the next look will have both.
    if (sight.screen.links.some((link) => !matchOf(truth, matchAt(link))))
      return { about: 'list: a match that the server lacks', expected: 'none', shown: sight.screen.rows.join(' | ') };
    const found = Object.values(SCREEN_CHECKS).flatMap((check) => [...check(sight)]);
    return found.map((each) => ({ ...each, device: world.devices[index] }));
  });
  if (effect && !effect.holds(truth)) faults.unshift({ about: effect.about, expected: 'so', shown: 'not so', device });
  return { truth, sights, faults };
}

/** What is wrong even for a moment, and so cannot be waited out. */
function slipsIn({ sights }: Look, { device, isReplyLost }: Step): Fault[] {
  const sight = isReplyLost && sights.find((each) => each.device === device);
  return sight ? [...lostReply(sight)].map((fault) => ({ ...fault, device })) : [];
}

const isOnList = (device: Device): boolean => !matchAt(pathOf(device));

/** A match's page may always be asking for something, so there only its changes are waited for. */
const isBusy = (device: Device): boolean =>
  [...device.requests].some(
    (request) => isOnList(device) || !/^GET |\/presence$/.test(`${request.method()} ${request.url()}`),
  );

const revisionsIn = ({ matches }: Truth): string => matches.map(({ rev }) => rev).join();

/**
 * A match's page must keep up by itself. A list asks only every ten seconds, so it is picked up whenever the server has
 * changed. Faults of the `known` kinds are not waited for.
 */
export async function settle(world: World, step: Step, patienceMs: number, known: Set<string>): Promise<Look> {
  const giveUpAt = performance.now() + patienceMs;
  let listed: string | undefined;
  const slips: Fault[] = [];
  for (;;) {
    const wasBusy = world.devices.some(isBusy);
    const look = await lookOnce(world, step);
    look.faults = look.faults.filter(({ about }) => !known.has(about));
    slips.push(...slipsIn(look, step));
    const isStill = listed === revisionsIn(look.truth) && !wasBusy && !world.devices.some(isBusy);
    if ((isStill && look.faults.length === 0) || performance.now() > giveUpAt)
      return { ...look, faults: [...look.faults, ...slips] };
    if (listed !== revisionsIn(look.truth)) await Promise.all(world.devices.filter(isOnList).map(pickUp));
    listed = revisionsIn(look.truth);
    await pause(BETWEEN_LOOKS_MS);
  }
}
