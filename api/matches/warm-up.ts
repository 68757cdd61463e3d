import { applyAction, createMatch } from '../../shared-sim/index.ts';

const BREAKS = 40;

/** Until it has been compiled the physics runs many times slower, and no player's shot should wait for that. */
export function warmUpPhysics(): void {
  for (let seed = 0; seed < BREAKS; seed++) {
    const created = createMatch({ rules: 'boards', seed });
    if (created.ok) applyAction(created.match, { type: 'shot', seat: 0, placement: 0, angle: seed, power: 10_000 });
  }
}
