import {
  COINS_A_COLOUR,
  COMPUTER,
  coinsOf,
  createMatch,
  ENGINE,
  type Match,
  type Setup,
  type Step,
} from '../../../shared-sim/internal.ts';
import { ownAccount } from '../../account/own-account.ts';
import { localText as text } from '../../core/text/local.ts';
import { figuresOf } from '../../game/result/figures.ts';
import { completeChoice, rackOf, setupOf } from '../../game/setup/game-choice.ts';
import { lastChoices } from './choices.ts';
import { addGame } from './kept-games.ts';
import { afterComputerGame, afterPractice, progress } from './progress.ts';
import type { Mode, SavedGame } from './saved-game.ts';

function computerFor(mode: Mode): SavedGame['computer'] {
  if (mode !== 'computer') return null;
  const { level } = lastChoices.computer.peek();
  return level === 'adaptive' ? { level: progress.peek().level, adaptive: true } : { level, adaptive: false };
}

type Terms = Pick<SavedGame, 'names' | 'computer' | 'guide'> & { setup: Omit<Setup, 'seed'> };

function lastChosen(mode: Mode): Terms {
  const choices = lastChoices[mode].peek();
  const choice = completeChoice(choices.game);
  const isPractice = mode === 'practice';
  const setup = isPractice ? ({ rules: 'practice', ...rackOf(choice) } as const) : setupOf(choice);
  return { setup, names: choices.names, computer: computerFor(mode), guide: isPractice ? 'full' : choice.guide };
}

function termsOf({ record: { setup }, names, computer, guide }: SavedGame): Terms {
  return {
    setup,
    names,
    guide,
    computer: computer?.adaptive ? { ...computer, level: progress.peek().level } : computer,
  };
}

/** Racks a new game of the same kind as `like`, or else as the mode was last set up. */
export function startGame(mode: Mode, like?: SavedGame): SavedGame {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const { setup, ...terms } = like ? termsOf(like) : lastChosen(mode);
  const created = createMatch({ ...setup, engine: ENGINE, seed });
  if (!created.ok) throw new Error(created.message);
  const game: SavedGame = {
    id: `${Date.now()}-${seed}`,
    record: { version: 1, setup: created.match.setup, actions: [] },
    ...terms,
    computerVersion: COMPUTER,
    pieces: created.match.pieces,
    closed: false,
    playedAt: Date.now(),
  };
  addGame(mode, game);
  return game;
}

/** By seat. `self` is what to call the one person in a game against the computer, or in practice. */
export function namesOf({ names, computer, record }: SavedGame, self = text.you): string[] {
  const { seats = 2 } = record.setup;
  if (seats === 1) return [self];
  if (!computer)
    return Array.from({ length: seats }, (_, seat) => names[seat]?.trim() || text.player({ number: seat + 1 }));
  return seats === 2
    ? [self, text.computer]
    : [self, text.rival({ number: 1 }), text.partner, text.rival({ number: 2 })];
}

export function withSteps(game: SavedGame, steps: Step[], latest: Match): SavedGame {
  const actions = steps.map(({ action, hash }) => ({ ...action, hash }));
  return {
    ...game,
    record: { ...game.record, actions },
    closed: latest.result !== null,
    pieces: latest.pieces,
    playedAt: Date.now(),
  };
}

/** Adds a game that has just ended to this device's record, once. */
export function countGame(game: SavedGame, steps: Step[], { result, points, setup }: Match): void {
  const { id, computer, computerVersion, record } = game;
  const before = progress.peek();
  if (!result || result.winner === null || before.counted === id) return;
  if (setup.rules === 'practice')
    progress.value = {
      ...afterPractice(before, points[0], { table: setup.table, coins: setup.coins?.[0] }),
      counted: id,
    };
  if (!computer) return;

  const won = result.winner === 0;
  const { coins: coinsPotted } = figuresOf(steps, (seat) => seat === 0);
  const [own, theirs] = coinsOf(setup);
  // A game with a head start says little about which level suits.
  const adaptive = computer.adaptive && own === theirs;
  progress.value = { ...afterComputerGame(before, { won, coinsPotted, adaptive }), counted: id };
  // These are the wins that the server counts.
  if (won && setup.seats === 2 && !setup.position && Math.min(own, theirs) === COINS_A_COLOUR)
    ownAccount.outbox.add({ kind: 'win', level: computer.level, computer: computerVersion, record });
}
