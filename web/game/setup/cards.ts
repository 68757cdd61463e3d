import type { Setup } from '../../../shared-sim/index.ts';

export const CARD_NAMES = ['quick', 'standard', 'tournament'] as const;
export type CardName = (typeof CARD_NAMES)[number];

export type Card = {
  setup: Pick<Setup, 'rules' | 'format' | 'table' | 'coins'>;
  guide: 'short';
  /** Half the median number of hand-overs between the model players of `npm run bench:play`. */
  turnsEach: number;
};

/** The games that a new match opens on. Standard names no table and no coins, so that every released app can play it. */
export const CARDS: Record<CardName, Card> = {
  quick: {
    setup: { rules: 'boards', format: 'one-board', table: 'family', coins: [5, 5] },
    guide: 'short',
    turnsEach: 2,
  },
  standard: { setup: { rules: 'boards', format: 'best-of-three' }, guide: 'short', turnsEach: 10 },
  tournament: { setup: { rules: 'icf', table: 'tournament' }, guide: 'short', turnsEach: 35 },
};
