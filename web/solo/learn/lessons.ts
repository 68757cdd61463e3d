import { pieceAt } from '../../../common/board/geometry.ts';
import { type Position, replaySteps, type Shot, type Step } from '../../../shared-sim/index.ts';

type Lesson = { position?: Position; shots: Shot[] };

const MIDGAME: Position = {
  pieces: [
    pieceAt(0, -190, 170),
    pieceAt(1, 200, 190),
    pieceAt(2, -40, 60),
    pieceAt(10, 60, -60),
    pieceAt(11, -250, -40),
  ],
  turn: 0,
  queen: { state: 'open' },
};
const LAST_COIN: Position = {
  pieces: [pieceAt(1, -220, 200), pieceAt(10, 60, -60), pieceAt(11, 150, 120)],
  turn: 0,
  queen: { state: 'covered', team: 0 },
};
const POT: Shot = { placement: -10000, angle: 41700, power: 3800 };

export const LESSONS = {
  break: { shots: [{ placement: -6000, angle: 12600, power: 9000 }] },
  pot: { position: MIDGAME, shots: [POT] },
  queen: { position: MIDGAME, shots: [{ placement: 12000, angle: -35900, power: 3800 }, POT] },
  foul: { position: MIDGAME, shots: [{ placement: 19000, angle: 15100, power: 3400 }] },
  win: { position: LAST_COIN, shots: [{ placement: 10000, angle: -34900, power: 3800 }] },
} satisfies Record<string, Lesson>;

export type LessonName = keyof typeof LESSONS;

/** A lesson played under the real rules, on the engine that its shots were found for. */
export function stepsOf({ position, shots }: Lesson): Step[] {
  const actions = shots.map((shot) => ({ type: 'shot', seat: 0, ...shot }) as const);
  return [...replaySteps({ version: 1, setup: { rules: 'boards', seed: 1, engine: 1, position }, actions })];
}
