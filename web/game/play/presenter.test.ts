import { expect, test } from 'vitest';
import type { Match } from '../../../shared-sim/index.ts';
import { at, BREAK, HANGING, LAST_COIN, NUDGE, POT, start, stepOf } from '../../testing/positions.ts';
import { Timeline } from '../session/timeline.ts';
import { Presenter } from './presenter.ts';

function present(match: Match) {
  const timeline = new Timeline(match);
  return { timeline, presenter: new Presenter(timeline, () => true) };
}

const first = stepOf(start(), NUDGE);
const second = stepOf(first.after, BREAK);

test('a shot that arrives during an animation waits its turn, and does not restart the one in play', () => {
  const { timeline, presenter } = present(first.before);
  timeline.push(first);
  const playing = presenter.playback.value;
  timeline.push(second);
  expect(presenter.playback.value).toBe(playing);
  expect([presenter.match.value, timeline.latest.value]).toEqual([first.before, second.after]);
  presenter.advance();
  expect([presenter.step.value, presenter.described.value, timeline.settled.value]).toEqual([second, first, false]);
  presenter.advance();
  expect([presenter.match.value, timeline.settled.value]).toEqual([second.after, true]);
});

test('a jump drops what was waiting, and a late report of it changes nothing', () => {
  const { timeline, presenter } = present(first.before);
  timeline.push(first, second);
  timeline.jump(first.before);
  timeline.finish(second);
  expect([presenter.phase.value, presenter.match.value, presenter.described.value]).toEqual([
    'idle',
    first.before,
    null,
  ]);
});

test('the end of a board is played, shown with the new score over the old coins, and then racked', () => {
  const step = stepOf(start({ position: LAST_COIN }), POT);
  const { timeline, presenter } = present(step.before);
  timeline.push(step);
  expect(presenter.match.value.boards).toEqual([0, 0]);
  presenter.advance();
  expect(presenter.phase.value).toBe('result');
  expect(presenter.match.value).toMatchObject({ boards: [1, 0], pieces: LAST_COIN.pieces.slice(1), result: null });
  presenter.advance();
  expect(presenter.playback.value?.returned).toHaveLength(19);
  presenter.advance();
  expect(timeline.shown.value).toBe(step.after);
});

test("a freestyle board's result keeps its final totals and its queen", () => {
  const position = { pieces: [at(1, HANGING.x, HANGING.y)], turn: 0, queen: { state: 'pending', team: 0 } } as const;
  const step = stepOf(start({ rules: 'freestyle', format: 'best-of-three', position }), POT);
  const { timeline, presenter } = present(step.before);
  timeline.push(step);
  presenter.advance();
  expect(step.after.points).toEqual([0, 0]);
  expect(presenter.match.value).toMatchObject({ points: [70, 0], boards: [1, 0], queen: { state: 'covered' } });
});

test('skipping goes past every waiting shot, but not past the result of the last', () => {
  const steps = [stepOf(start({ position: LAST_COIN }), NUDGE)];
  for (const shot of [NUDGE, POT]) steps.push(stepOf(steps[steps.length - 1].after, shot));
  const { timeline, presenter } = present(steps[0].before);
  timeline.push(...steps);
  presenter.skip();
  expect([presenter.step.value, presenter.phase.value]).toEqual([steps[2], 'result']);
});

test('a resignation has a result and no rack', () => {
  const { timeline, presenter } = present(first.before);
  timeline.push(stepOf(first.before, { type: 'forfeit', seat: 1, reason: 'resigned' }));
  presenter.advance();
  expect(presenter.phase.value).toBe('result');
  presenter.advance();
  expect(presenter.phase.value).toBe('idle');
});
