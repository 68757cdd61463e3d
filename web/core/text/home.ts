import { messages } from './messages.ts';

export const homeText = messages('home', {
  brand: ['Carrom', 'Anytime'],
  tagline: 'Take your shot now. Your friend takes theirs when they’re free.',
  invite: 'Invite a friend',
  gotCode: 'Got a code?',
  quickMatch: 'Quick match',
  settings: 'Settings',
  firstTime: 'New to carrom? Start here',
  playNow: 'Play now',
  modes: {
    computer: { title: 'Computer', detail: 'Rises to your level' },
    pass: { title: 'Pass & play', detail: 'Two or four on this device' },
    practice: { title: 'Practice', detail: 'Clear the board in the fewest shots' },
  },
  resume: 'Continue your game',
  best: 'Best {score}',
  more: 'More',
  daily: {
    title: 'Today’s board',
    detail: 'A few coins, the same for everyone',
    done: 'Cleared in {score}. A new one tomorrow',
    streak: '{days} days in a row',
  },
  competitions: {
    open: 'Not started',
    round: 'Round {round} of {rounds}',
    over: 'Finished',
    won: 'You won',
    cancelled: 'Cancelled',
  },
  howToPlay: 'How to play',
  promise: 'No ads. No sign-up. Just carrom.',
});
