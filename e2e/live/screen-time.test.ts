import { expect, test } from 'vitest';
import { timeOnScreen } from '../../api/matches/clocks.ts';
import { Animation } from '../../web/board/scene/animation.ts';
import { Presenter, RESULT_SHOWN_MS } from '../../web/game/play/presenter.ts';
import { Timeline } from '../../web/game/session/timeline.ts';
import { BREAK, CROWDED, LAST_COIN, POT, STRIKER_FOUL, start, stepOf } from '../../web/testing/positions.ts';

/** Milliseconds from a step's arrival until the table asks for the next, with nothing skipped. */
function timeAtTable(step, aimedInView) {
  const timeline = new Timeline(step.before);
  const presenter = new Presenter(timeline, () => aimedInView);
  timeline.push(step);
  let total = 0;
  for (; !timeline.settled.value; presenter.advance()) {
    const playback = presenter.playback.value;
    total += playback ? new Animation(playback).duration * 1000 : RESULT_SHOWN_MS;
  }
  return Math.round(total);
}

test('the clock never starts before the table has shown an action, and no more than 1.6 s after', () => {
  const steps = [
    stepOf(start(), { type: 'pass', seat: 0 }),
    stepOf(start({ position: LAST_COIN }), POT),
    stepOf(start({ position: CROWDED }), STRIKER_FOUL),
    stepOf(start({ position: LAST_COIN }), STRIKER_FOUL),
    ...[0, 2500, 5000, 7500, 10_000].map((power) => stepOf(start(), { ...BREAK, power })),
  ];
  expect(steps.some(({ outcome, after }) => outcome.board && !after.result)).toBe(true);
  expect(steps.some(({ outcome }) => outcome.returned.length > 1)).toBe(true);
  for (const step of steps) {
    expect(timeOnScreen(step.outcome)).toBeGreaterThanOrEqual(timeAtTable(step, false));
    expect(timeOnScreen(step.outcome)).toBeLessThanOrEqual(timeAtTable(step, true) + 1600);
  }
});
