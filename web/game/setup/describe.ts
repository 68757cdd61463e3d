// A game in words, for those who are choosing it, invited to it or playing it.
import { COINS_A_COLOUR, type FullSetup } from '../../../shared-sim/internal.ts';
import { rulesText } from '../../core/text/rules.ts';
import { setupText as text } from '../../core/text/setup.ts';
import { cardOf } from './game-choice.ts';

export type Game = Pick<FullSetup, 'rules' | 'format' | 'seats' | 'table' | 'coins' | 'position'>;

/** Its rules and length, and its table, coins and position where they are not the usual ones. */
export function phrasesOf({ rules, format, table = 'standard', coins, position }: Game): string[] {
  const isShort = coins && coins[0] === coins[1] && coins[0] < COINS_A_COLOUR;
  return [
    text.rulesNamed({ name: rulesText.sets[rules].name }),
    rulesText.formats[format].name,
    ...(table === 'standard' ? [] : [rulesText.tables[table].name]),
    ...(isShort ? [rulesText.coinsEach({ coins: coins[0] })] : []),
    ...(position ? [text.fromSetBoard] : []),
  ];
}

/** The heading over a board. The Short card has the Standard rules, so their name would mislead. */
export function titleOf(setup: FullSetup): string {
  const card = cardOf(setup);
  return card ? text.cards[card].name : rulesText.sets[setup.rules].name;
}
