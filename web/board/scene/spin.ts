import { distance } from '../../../common/board/geometry.ts';
import { type Piece, TICKS_PER_SECOND, type Trace } from '../../../shared-sim/internal.ts';

const RADIANS_A_TICK = Math.PI / 180 / TICKS_PER_SECOND;

/** For each piece that a shot spins, by id: how far it has turned at each tick, in radians anticlockwise. */
export function turnsOf({ frames, contacts }: Trace): Map<number, number[]> {
  const spinsAt = new Map<number, Map<number, number>>();
  for (const { tick, pieces, spins = [] } of contacts) {
    for (const [i, spin] of spins.entries()) {
      spinsAt.set(pieces[i].id, (spinsAt.get(pieces[i].id) ?? new Map()).set(tick + 1, spin));
    }
  }
  return new Map(
    [...spinsAt].map(([id, spins]) => [
      id,
      addUp(
        frames.flatMap((frame) => frame.find((piece) => piece.id === id) ?? []),
        spins,
      ),
    ]),
  );
}

/** A trace gives the spin after each contact, and from there it falls with the square root of the speed. */
function addUp(path: Piece[], spinsAt: Map<number, number>): number[] {
  const turns = [0];
  let spin = 0;
  let firstSpeed = 1;
  for (let tick = 0; tick + 1 < path.length; tick++) {
    const speed = distance(path[tick], path[tick + 1]);
    const fresh = spinsAt.get(tick);
    if (fresh !== undefined) [spin, firstSpeed] = [fresh, speed || 1];
    turns.push(turns[tick] + spin * RADIANS_A_TICK * Math.sqrt(Math.min(1, speed / firstSpeed)));
  }
  return turns;
}
