import { useMemo, useRef } from 'preact/hooks';
import type { Action, Failure, Match, MatchRecord, Result, Setup, Step } from '../../../shared-sim/internal.ts';
import { replay, replaySteps, takeStep } from '../../../shared-sim/internal.ts';

/** Every state of a match, kept so that going to any of them computes nothing. */
export type Playthrough = {
  start: Match;
  steps: Step[];
  latest: Match;
  /** What is wrong with the action after the last step, if the record does not play to its end. */
  fault: Failure | null;
};

/** Fails only if there is no match to start from. */
export function playThrough(record: MatchRecord): Result<Playthrough> {
  const steps: Step[] = [];
  const replaying = replaySteps(record);
  let next = replaying.next();
  for (; !next.done; next = replaying.next()) steps.push(next.value);

  const end = next.value;
  if (!end.ok && end.action === undefined) return end;
  const created = replay({ ...record, actions: [] });
  if (!created.ok) return created;
  const latest = steps.at(-1)?.after ?? created.match;
  return { ok: true, start: created.match, steps, latest, fault: end.ok ? null : end };
}

/** For a setup that is known to be sound, and actions that were saved: as far as they can be read. */
export function playOn(setup: Setup, actions: Action[]): Playthrough {
  const played = playThrough({ version: 1, setup, actions });
  if (!played.ok) throw new Error(played.message);
  return played;
}

/** Plays only the actions that a record has gained, or gives null if it differs in any other way. */
function extend(known: Playthrough, { actions }: MatchRecord): Playthrough | null {
  const isPrefix = known.steps.length > 0 && known.steps.every(({ hash }, index) => hash === actions[index]?.hash);
  if (!isPrefix || known.fault) return null;
  const steps = [...known.steps];
  let { latest } = known;
  for (const { hash, ...action } of actions.slice(steps.length)) {
    const taken = takeStep(latest, action);
    if (!taken.ok || taken.step.hash !== hash) return null;
    steps.push(taken.step);
    latest = taken.step.after;
  }
  return { ...known, steps, latest };
}

/** The playthrough of a record that may grow. Steps that are already known keep their identity. */
export function usePlaythrough(record: MatchRecord): Result<Playthrough> {
  const previous = useRef<Result<Playthrough> | null>(null);
  return useMemo(() => {
    const extended = previous.current?.ok && extend(previous.current, record);
    previous.current = extended ? { ok: true, ...extended } : playThrough(record);
    return previous.current;
  }, [record]);
}
