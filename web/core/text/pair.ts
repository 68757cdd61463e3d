import { messages } from './messages.ts';

/** Words for the page of two players. */
export const pairText = messages('pair', {
  title: 'The two of you',
  unknown: {
    title: 'This page is not here',
    detail: 'Only two who have played each other see it, each on a device where they are signed in.',
  },
  you: 'You',
  form: 'You won {won} of the last {matches}',
  bothPlayed: 'You have both played {days} days in a row',
  filling: 'Older matches are still being looked through, so there may be more to come.',
  shots: 'Best shots',
  noShot: 'None yet',
  questions: 'The winner asked',
  past: 'Past matches',
});
