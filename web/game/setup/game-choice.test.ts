import { expect, test } from 'vitest';
import { chooseAction, createMatch, ENGINE, RULE_SETS, TABLE_NAMES } from '../../../shared-sim/internal.ts';
import { act, racked } from '../../../shared-sim/match/testing/scenes.ts';
import { CARD_NAMES, CARDS } from './cards.ts';
import { cardOf, completeChoice, RACKS, setupOf, withCard } from './game-choice.ts';

test.each(CARD_NAMES)('choosing %s starts the game that its length was measured on', (name) => {
  const setup = setupOf(withCard({}, name));
  expect(createMatch({ ...setup, seed: 1 })).toEqual(createMatch({ ...CARDS[name].setup, engine: ENGINE, seed: 1 }));
  expect([cardOf(setup, 'short'), cardOf(setup, 'full')]).toEqual([name, undefined]);
});

test('the default is the Standard card', () => {
  expect(completeChoice()).toEqual(withCard({}, 'standard'));
  expect(setupOf(completeChoice())).toEqual({
    rules: 'boards',
    format: 'best-of-three',
    seats: 2,
    table: 'standard',
    coins: [9, 9],
  });
});

test('a head start stays with its side in either team, and fits the next card', () => {
  const choice = completeChoice({ headStart: { side: 1, coins: 6 } });
  expect(setupOf(choice, 0).coins).toEqual([9, 6]);
  expect(setupOf(choice, 1).coins).toEqual([6, 9]);
  expect(setupOf(withCard(choice, 'short')).coins).toEqual([5, 3]);
});

test('whatever was chosen before, the rules take what is made of it', () => {
  const headStarts = [null, 'damaged', ...[0, 1, 2, 7, 9].map((coins) => ({ side: 1, coins }))];
  for (const rules of RULE_SETS)
    for (const table of TABLE_NAMES)
      for (const coins of [...RACKS, 0])
        for (const headStart of headStarts) {
          const setup = setupOf(completeChoice({ rules, table, coins, headStart }));
          expect(createMatch({ ...setup, seed: 1 }), JSON.stringify(setup)).toMatchObject({ ok: true });
        }
});

test('a choice of the one-board card that earlier releases called Quick opens as it was, as a game of one’s own', () => {
  const stored = { rules: 'boards', format: 'one-board', table: 'family', coins: 5, guide: 'short' };
  expect(completeChoice(stored)).toMatchObject(stored);
  expect(cardOf(setupOf(completeChoice(stored)))).toBeUndefined();
});

test('in Short the other side gets to shoot, even when the first board is cleared from the break', () => {
  const reached = [1, 2, 3, 4].map((seed) => {
    let match = racked({ ...CARDS.short.setup, seed });
    while (match.turn === 0 && !match.result) match = act(match, chooseAction(match, 'hard', match.seq)).after;
    return match;
  });
  expect(reached.filter(({ result }) => result)).toEqual([]);
  expect(reached.some(({ boardNumber }) => boardNumber === 2)).toBe(true);
});
