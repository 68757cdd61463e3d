import type { Step } from '../../../shared-sim/index.ts';
import { tame } from '../../core/text/isolate.ts';
import { localText } from '../../core/text/local.ts';
import { verdict } from '../../core/text/verdict.ts';

/** Who played a match, and how to speak of them to whoever is watching. */
export type Cast = {
  names: string[];
  seat: number | null;
  verdict(step: Step): string;
};

export function castOf(names: string[], seat: number | null): Cast {
  const tamed = names.map(tame);
  return {
    names: tamed.map((name, index) => (index === seat ? localText.you : name)),
    seat,
    verdict: (step) => verdict(step, tamed, seat),
  };
}
