// Takes in each player's notifications after a step, and keeps track of the turns that they have not been told of.
import { PUSH_CHECKS } from './checks/all.ts';
import type { Disagreement } from './checks/check.ts';
import { matchAt, pathOf } from './device.ts';
import { NAMES, type Name } from './memory.ts';
import { isTurnOf, matchOf, type Truth } from './truth.ts';
import type { World } from './world.ts';

function untoldTurns(world: World, reader: Name, before: Truth, truth: Truth): string[] {
  const isLooking = (id: string): boolean =>
    world.devices.some((device) => device.player === reader && matchAt(pathOf(device)) === id);
  return truth.matches
    .filter((match) => {
      const earlier = matchOf(before, match.id);
      const hasPassed = earlier?.status === 'playing' && !isTurnOf(earlier, reader);
      return (hasPassed || world.untold[reader].includes(match.id)) && isTurnOf(match, reader);
    })
    .flatMap(({ id }) => (isLooking(id) || world.memory.suspended === reader ? [] : id));
}

export async function readPost(world: World, before: Truth, truth: Truth): Promise<Disagreement[]> {
  await world.server.advance(0);
  return NAMES.flatMap((reader) => {
    const pushes = world.inboxes[reader].received.splice(0).map(({ message }) => message.notification);
    const untold = untoldTurns(world, reader, before, truth).filter(
      (id) => !pushes.some(({ data }) => data.matchId === id),
    );
    world.untold[reader] = untold;
    const post = { reader, pushes, before, truth, untold, memory: world.memory };
    return Object.values(PUSH_CHECKS).flatMap((check) => [...check(post)]);
  });
}
