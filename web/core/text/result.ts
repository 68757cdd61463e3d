import { messages } from './messages.ts';

export const resultText = messages('result', {
  title: 'Result',
  youWin: 'You win!',
  wins: '{count, plural, one {{names} wins} other {{names} win}}',
  draw: 'A draw',
  unfinished: 'Still being played',
  cleared: 'Cleared in {score}',
  notCleared: 'Board not cleared',
  units: { boards: 'boards', points: 'points', games: 'games' },
  byBoard: 'Board by board',
  board: 'Board {number}',
  won: 'Won',
  points: '{points, plural, one {# point} other {# points}}',
  figures: 'How it was played',
  potRate: 'Pot rate',
  percent: '{share, number, ::percent}',
  shots: 'Shots',
  coins: 'Coins potted',
  longestRun: 'Longest run',
  fouls: 'Fouls',
});
