import type { Setup } from '../../../shared-sim/index.ts';

export const CARD_NAMES = ['short', 'standard', 'tournament'] as const;
export type CardName = (typeof CARD_NAMES)[number];

export type Card = {
  setup: Pick<Setup, 'rules' | 'format' | 'table' | 'coins'>;
  guide: 'short';
  /** From a fast match between the model players of `npm run bench:play` to a slow one between Easy computers. */
  turnsEach: { fewest: number; most: number };
};

/** The games that a new match opens on. Standard names no table and no coins, so that every released app can play it. */
export const CARDS: Record<CardName, Card> = {
  // Of three boards each side breaks one, so both always shoot.
  short: {
    setup: { rules: 'boards', format: 'best-of-three', table: 'family', coins: [5, 5] },
    guide: 'short',
    turnsEach: { fewest: 2, most: 12 },
  },
  standard: { setup: { rules: 'boards', format: 'best-of-three' }, guide: 'short', turnsEach: { fewest: 7, most: 27 } },
  tournament: { setup: { rules: 'icf', table: 'tournament' }, guide: 'short', turnsEach: { fewest: 27, most: 70 } },
};
