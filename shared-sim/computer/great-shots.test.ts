import { expect, test } from 'vitest';
import { QUEEN, STRIKER } from '../engine/physics/units.ts';
import { takeStep } from '../match/match.ts';
import { must, racked } from '../match/testing/scenes.ts';
import { chooseAction } from './choose.ts';
import { greatShotOf, greatShotsIn } from './great-shots.ts';
import { contactsOf } from './testing/scenes.ts';

function playBoard(level, seed) {
  const steps = [];
  for (let match = racked({ rules: 'boards', format: 'one-board', seed }); !match.result; match = steps.at(-1).after) {
    steps.push(must(takeStep(match, chooseAction(match, level, seed * 1000 + match.seq))).step);
  }
  return steps;
}

const boards = Array.from({ length: 30 }, (_, index) => playBoard('medium', 501 + index));
const great = boards.flatMap((steps) => greatShotsIn(steps).map((shot) => ({ ...shot, step: steps[shot.seq - 1] })));
const ofKind = (wanted) => {
  const found = great.filter(({ kind }) => kind === wanted).map(({ step }) => step);
  expect(found.length, wanted).toBeGreaterThan(0);
  return found;
};

test("about one in ten of the Medium computer's pots is great", () => {
  const pots = boards.flat().filter(({ outcome }) => !outcome.foul && (outcome.own > 0 || outcome.queen === 'pending'));
  expect(great.length / pots.length).toBeGreaterThan(0.07);
  expect(great.length / pots.length).toBeLessThan(0.13);
  for (const { score } of great) expect(Number.isInteger(score) && score >= 1 && score <= 100).toBe(true);
});

test('each kind is what its name says', () => {
  for (const step of ofKind('rebound')) expect(contactsOf(step, STRIKER)[0]).toBe('cushion');
  for (const step of ofKind('thinCut')) expect(contactsOf(step, STRIKER)[0]).toBe('piece');
  for (const step of ofKind('double')) {
    expect(step.outcome.pocketed.map((id) => contactsOf(step, id)[1])).toContain('cushion');
  }
  for (const step of ofKind('twoInOne')) expect(step.outcome.own).toBeGreaterThan(1);
  for (const { outcome } of ofKind('queenAndCover')) {
    expect([outcome.pocketed.includes(QUEEN), outcome.queen]).toEqual([true, 'covered']);
  }
});

test('no foul is great, however well it was struck', () => {
  for (const { step } of great)
    expect(greatShotOf({ ...step, outcome: { ...step.outcome, foul: 'striker' } })).toBeNull();
});

test('a slam is a board cleared in one visit, and outscores everything', () => {
  const steps = playBoard('master', 1);
  const last = steps.at(-1);
  expect(steps.filter(({ action, outcome }) => action.seat === last.action.seat && !outcome.shootsAgain)).toEqual([
    last,
  ]);
  expect(greatShotsIn(steps).at(-1)).toEqual({ kind: 'slam', score: 100, seq: last.after.seq, seat: last.action.seat });
  expect(greatShotOf(last)?.kind).not.toBe('slam');
});
