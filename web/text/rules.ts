import type { Format, Match, ResultReason } from '../../shared-sim/types.ts';
import { ruleSets } from './rules-cards.ts';
import { verdict } from './rules-verdict.ts';

const formats: Record<Format, { name: string; summary: string }> = {
  'one-board': { name: 'One board', summary: 'Whoever wins the board wins the match.' },
  'best-of-three': { name: 'Best of three', summary: 'The first to win two boards.' },
  'to-25': { name: 'First to 25', summary: 'The first to 25 points, or in Tournament the leader after eight boards.' },
  'three-games': { name: 'Three games', summary: 'The first to win two games of 25 points.' },
};

const reasons: Record<ResultReason, string> = {
  boards: 'Won on boards',
  points: 'Won on points',
  games: 'Won on games',
  cleared: 'Board cleared',
  action_limit: 'Drawn after 10,000 moves',
  resigned: 'By resignation',
  time: 'On time',
  left: 'A player left',
};

export const rulesText = {
  sets: ruleSets,
  formats,
  reasons,
  /** How a match was decided, or nothing while it goes on. */
  resultReason: ({ result }: Pick<Match, 'result'>): string => (result ? reasons[result.reason] : ''),
  verdict,
};
