import { expect, test } from 'vitest';
import { applyAction } from '../match/match.ts';
import { act, at, pass, position, racked } from '../match/testing/scenes.ts';
import { chooseAction } from './choose.ts';
import { LEVELS } from './levels.ts';

test.each(LEVELS)('%s finds the one gap in a crowded baseline', (level) => {
  const wall = [-190, -120, -50, 20, 90, 182].map((x, i) => at(10 + i, x, -252.6));
  const pieces = [at(0, 0, 0), at(1, 100, 100), ...wall];
  const match = racked({ rules: 'boards', position: { pieces, turn: 0, queen: { state: 'open' } } });
  expect(applyAction(match, chooseAction(match, level, 1)).ok).toBe(true);
});

test('shoots straight backwards without leaving the range of angles', () => {
  const pieces = [at(0, 0, -354.5), at(1, 219.1, -354.5), at(2, -219.1, -354.5)];
  const match = racked({ rules: 'practice', position: { pieces, turn: 0, queen: { state: 'open' } } });
  for (let seed = 0; seed < 5; seed++) expect(applyAction(match, chooseAction(match, 'easy', seed)).ok).toBe(true);
});

test('passes in an edited state that leaves nothing to aim at, or nowhere to stand', () => {
  const match = position('boards', { queen: 'ours' });
  const wall = [-190, -120, -50, 20, 90, 160, 230].map((x, i) => at(1 + i, x, -252.6));
  for (const pieces of [[], wall]) expect(chooseAction({ ...match, pieces }, 'easy', 1).type).toBe('pass');
});

test('a finished match gets a pass', () => {
  const { after } = act(pass(position('boards')).after, { seat: 0, type: 'forfeit', reason: 'resigned' });
  expect(chooseAction(after, 'hard', 1)).toEqual({ seat: 1, type: 'pass' });
});

test.each(['expert', 'constructor', undefined])('the level %s is refused, and the real ones are named', (level) => {
  expect(() => chooseAction(position('boards'), level, 1)).toThrow('must be one of easy, medium, hard, master');
});

test('a damaged match is refused with the part at fault', () => {
  expect(() => chooseAction({ ...position('boards'), turn: 5 }, 'easy', 1)).toThrow('look at its turn');
});
