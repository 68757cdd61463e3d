import { messages } from './messages.ts';

/** Words for what is one level below Home. */
export const moreText = messages('more', {
  record: 'Your record',
  figures: { wins: 'Wins', losses: 'Losses', bestStreak: 'Best streak', coinsPotted: 'Coins potted' },
  noMatches: 'No matches yet',
  recentGames: 'Recent games',
  competitions: 'Your competitions',
  newCompetition: 'Run a league or knock-out',
  setBoard: 'Set up a board',
  topPlayers: 'Top players',
  openRecord: 'Open a saved match',
  demo: 'See both sides in a demo',
});
