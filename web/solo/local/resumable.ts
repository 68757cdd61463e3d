// A game that counts for nothing, such as a drill. The latest of each kind is saved, so that a reload carries on.
import type { Action, Match, Step } from '../../../shared-sim/index.ts';
import { fieldsOf } from '../../core/storage/revive.ts';
import { load, save } from '../../core/storage/store.ts';

type Kind = 'set-board-game' | 'set-board-practice' | 'practice-of-daily';

type Resumable = { seed: number; actions: Action[]; onChange(steps: Step[], latest: Match): void };

/** `code` names the board. With another board, or without `resumes`, it starts afresh. */
export function resumable(kind: Kind, code: string, resumes: boolean): Resumable {
  const format = { key: kind, version: 1 };
  const saved = load({ ...format, revive: fieldsOf });
  const { seed, actions } =
    resumes && saved.code === code && Array.isArray(saved.actions)
      ? { seed: Number(saved.seed) >>> 0, actions: saved.actions }
      : { seed: crypto.getRandomValues(new Uint32Array(1))[0], actions: [] };
  const keep = (played: Action[]): void => save(format, { code, seed, actions: played });
  keep(actions);
  return { seed, actions, onChange: (steps, { result }) => keep(result ? [] : steps.map(({ action }) => action)) };
}
