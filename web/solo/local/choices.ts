import type { Level } from '../../../shared-sim/index.ts';
import { fieldsOf, oneOf } from '../../core/storage/revive.ts';
import { storedSignal } from '../../core/storage/store.ts';
import type { GameChoice } from '../../game/setup/game-choice.ts';
import { LEVELS } from './progress.ts';

/** What was last picked on a set-up screen. `game` is checked against the rules when it is used. */
export type Choices = { game: Partial<GameChoice>; level: Level | 'adaptive'; names: string[] };

function revive(value: unknown): Choices {
  const { game, level, names } = fieldsOf(value);
  return {
    game: fieldsOf(game),
    level: oneOf(LEVELS, level) ?? 'adaptive',
    names: Array.isArray(names) ? names.map(String) : [],
  };
}

export const lastChoices = {
  computer: storedSignal({ key: 'choices:computer', version: 1, revive }),
  pass: storedSignal({ key: 'choices:pass', version: 1, revive }),
  practice: storedSignal({ key: 'choices:practice', version: 1, revive }),
};
