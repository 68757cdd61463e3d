import type { Match } from '../../shared-sim/types.ts';

export function computerSeed({ setup, seq }: Match): number {
  return (setup.seed + seq) >>> 0;
}
