import { expect, test } from 'vitest';
import { distance } from '../../../common/board/geometry.ts';
import { type Piece, UNIT } from '../../../shared-sim/index.ts';
import { playbackOf } from '../../game/play/playback.ts';
import { BREAK, CROWDED, LAST_COIN, POT, STRIKER_FOUL, start, stepOf } from '../../testing/positions.ts';
import { Animation } from './animation.ts';

const plain = (pieces: Piece[]) => pieces.map(({ id, x, y }) => ({ id, x, y })).sort((a, b) => a.id - b.id);

function track(animation: Animation, id: number) {
  const frames = Array.from({ length: Math.ceil(animation.duration * 120) + 1 }, (_, i) => animation.sceneAt(i / 120));
  return frames.flatMap(({ figures }) => figures.filter((figure) => figure.id === id));
}

test.each([
  ['a break', stepOf(start(), BREAK)],
  ['a foul with returns', stepOf(start({ position: CROWDED }), STRIKER_FOUL)],
  ['a pass', stepOf(start({ position: CROWDED }), { type: 'pass', seat: 0 })],
])('%s ends on exactly the next state, with no striker', (_, step) => {
  const animation = new Animation(playbackOf(step));
  const end = animation.sceneAt(animation.duration);
  expect(plain(end.figures)).toEqual(step.after.pieces);
  expect(end.ripples).toEqual([]);
});

test('between two ticks a piece is between their positions', () => {
  const animation = new Animation(playbackOf(stepOf(start(), BREAK)));
  const [first, half, second] = [1, 1.5, 2].map((tick) => animation.sceneAt(tick / 240).figures.at(-1)?.y ?? 0);
  expect(half).toBeCloseTo((first + second) / 2);
  expect(second).toBeGreaterThan(first);
});

test('a potted coin shrinks into its pocket', () => {
  const last = track(new Animation(playbackOf(stepOf(start({ position: LAST_COIN }), POT))), 1).at(-1);
  expect(last?.scale).toBeLessThan(0.65);
  expect(last && distance(last, { x: 347.5 * UNIT, y: 347.5 * UNIT })).toBeLessThan(UNIT);
});

test('returned coins travel from a pocket without a jump, unless less motion is asked for', () => {
  const step = stepOf(start({ position: CROWDED }), STRIKER_FOUL);
  expect(step.outcome.returned).toHaveLength(2);
  for (const piece of step.outcome.returned) {
    const way = track(new Animation(playbackOf(step)), piece.id);
    expect(distance(way[0], piece) / UNIT).toBeGreaterThan(400);
    expect(Math.max(...way.slice(1).map((figure, i) => distance(figure, way[i]))) / UNIT).toBeLessThan(15);
    expect(track(new Animation(playbackOf(step), true), piece.id).every((at) => distance(at, piece) === 0)).toBe(true);
  }
});

test('a lead-in holds the striker on its line, and puts off every sound as long', () => {
  const animation = new Animation({ ...playbackOf(stepOf(start(), BREAK)), leadIn: true });
  expect(animation.sceneAt(0.6).cue?.shot).toMatchObject(BREAK);
  expect(animation.impacts[0]).toMatchObject({ kind: 'flick', time: 0.7 });
});
