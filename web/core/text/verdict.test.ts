import { describe, expect, test } from 'vitest';
import { automaticPlacement } from '../../../shared-sim/internal.ts';
import { EVERY_WAY } from '../../../shared-sim/match/testing/player.ts';
import { act, afterShots, drop, pass, position, racked } from '../../../shared-sim/match/testing/scenes.ts';
import { playWildMatch } from '../../../shared-sim/match/testing/wild.ts';
import { verdict } from './verdict.ts';

const NAMES = ['Asha', 'Ben', 'Chitra', 'Dev'];
const sentenceFor = (step, viewer) => verdict(step, NAMES, viewer).replace(/[\u2068\u2069]/g, '');

describe('the shooter is told', () => {
  test.each([
    ['boards', {}, {}, 'Nothing dropped.'],
    ['boards', {}, { own: 2, their: 1 }, "You pocketed two coins, and one of the other side's. You shoot again."],
    ['boards', { down: 2 }, { striker: true }, 'Foul: the striker dropped. One of your coins comes back.'],
    ['boards', {}, { their: 1 }, "Foul: only the other side's colour dropped. There is no coin to give back."],
    [
      'boards',
      {},
      { queen: true },
      'You pocketed the queen. To cover her, one of your coins must drop on the next shot, or she comes back.',
    ],
    ['boards', { queen: 'pending' }, {}, 'The queen was not covered, so she comes back.'],
    [
      'boards',
      { down: 8 },
      { own: 1 },
      'You pocketed a coin. Your last coin comes back, because the queen is not covered yet.',
    ],
    [
      'boards',
      { down: 8, queen: 'pending' },
      { own: 1 },
      'You covered the queen with the last coin. You win the board.',
    ],
    ['club', {}, { striker: true }, 'Foul: the striker dropped. You owe a coin.'],
    [
      'club',
      { dues: [1, 0] },
      { own: 1 },
      'You pocketed a coin. One of your coins comes back to pay a due. You shoot again.',
    ],
    [
      'club',
      { down: 1 },
      { own: 1, queen: true, striker: true },
      'Foul: the striker dropped. The queen and two of your coins come back: one from this shot and one as a penalty.',
    ],
    [
      'casual',
      { theirDown: 8, queen: 'ours' },
      { their: 1 },
      "You pocketed the other side's last coin. Ben wins the board, with 9 points.",
    ],
    [
      'icf',
      { down: 8 },
      { own: 1 },
      'You pocketed the last white coin with the queen still on the board. Ben wins the board, with 3 points.',
    ],
    ['freestyle', {}, { queen: true, their: 1 }, 'You pocketed a coin and covered the queen, for 50 points.'],
    ['practice', {}, { striker: true }, 'Foul: the striker dropped. It counts as an extra shot.'],
  ])('in %s, from %j, dropping %j', (rules, scene, drops, sentence) => {
    expect(sentenceFor(drop(position(rules, scene), drops), 0)).toBe(sentence);
  });
});

test('a partner, an opponent and an onlooker each hear it their own way', () => {
  const step = drop(position('boards', { seats: 4, down: 1 }), { striker: true });
  expect([2, 1, null].map((viewer) => sentenceFor(step, viewer))).toEqual([
    'Foul by Asha: the striker dropped. One of your coins comes back.',
    "Foul by Asha: the striker dropped. One of Asha's coins comes back.",
    "Foul by Asha: the striker dropped. One of Asha's coins comes back.",
  ]);
});

test("a miss or a foul that costs nothing is not taken for the next player's own", () => {
  expect([{}, { their: 1 }].map((drops) => sentenceFor(drop(position('boards'), drops), 1))).toEqual([
    'Asha pocketed nothing.',
    "Foul by Asha: only the other side's colour dropped. There is no coin to give back.",
  ]);
});

test('the break, a due and a forfeit are told', () => {
  const owing = drop(position('icf', { down: 1 }), { striker: true }).after;
  const whiff = { touched: false };
  const steps = [
    drop(afterShots(racked({ rules: 'icf' }), whiff), whiff),
    act(owing, automaticPlacement(owing)),
    pass(owing),
    act(owing, { seat: 1, type: 'forfeit', reason: 'time' }),
  ];
  expect(steps.map((step) => sentenceFor(step, 0))).toEqual([
    'The break touched nothing. One try is left.',
    'Ben placed a white coin that was owed.',
    'A white coin that was owed goes back to the middle.',
    'Ben ran out of time.',
  ]);
});

test('a name is isolated, cannot end its own isolation, and has a stand-in', () => {
  const step = act(position('boards'), { seat: 1, type: 'forfeit', reason: 'resigned' });
  expect(verdict(step, ['Asha', 'آشا\u2069!'], null)).toBe('\u2068آشا!\u2069 resigned.');
  expect(verdict(step, ['Asha', '\u202eBen\u2029'], null)).toBe('\u2068Ben \u2069 resigned.');
  expect(verdict(step, [], null)).toBe('\u2068Player 2\u2069 resigned.');
});

test('whatever happens is told in whole sentences, and nothing comes back unmentioned', () => {
  const steps = EVERY_WAY.flatMap((way, seed) => playWildMatch({ ...way, seed }));
  const faulty = steps.filter((step, i) => {
    const text = sentenceFor(step, [0, 1, null][i % 3]);
    const { returned, board, queen } = step.outcome;
    if (!/^[A-Z].*\.$/.test(text) || /undefined|NaN| {2}|\. [a-z]/.test(text)) return true;
    if (board) return false;
    return (
      (returned.length > 0 && !/comes? back|goes back|placed/.test(text)) || (queen !== null && !/queen/.test(text))
    );
  });
  expect(faulty.map((step) => sentenceFor(step, null))).toEqual([]);
});

test.each([
  [[1], 'Nothing dropped. A white coin was hit too hard, and came out of the pocket.'],
  [[1, 10, 19], 'Nothing dropped. Two coins were hit too hard, and came out of the pockets.'],
  [[0], 'Nothing dropped. The queen was hit too hard, and came out of the pocket.'],
  [[19], 'Nothing dropped.'],
])('when pieces %j come out of a pocket, the shooter is told: %s', (escaped, sentence) => {
  const step = drop(position('boards'));
  expect(sentenceFor({ ...step, outcome: { ...step.outcome, escaped } }, 0)).toBe(sentence);
});
