import { computed, type ReadonlySignal } from '@preact/signals';
import { type GreatKind, greatShotOf, type Step, visitStartOf } from '../../../shared-sim/internal.ts';

/** Follows the steps as they are seen. It remembers an unbroken run of them, since a slam takes a whole turn. */
export function noticeGreatShots(described: ReadonlySignal<Step | null>): ReadonlySignal<GreatKind | undefined> {
  let run: Step[] = [];
  return computed(() => {
    const step = described.value;
    if (!step) return undefined;
    run = run.at(-1)?.after.seq === step.before.seq ? [...run, step] : [step];
    return greatShotOf(step, visitStartOf(run, run.length - 1))?.kind;
  });
}
