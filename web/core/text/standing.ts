import { messages } from './messages.ts';

/** Words for a player who has been suspended, and for a device that has been signed out. */
export const standingText = messages('standing', {
  suspended: 'You have been suspended by whoever runs this site. You cannot play online.',
  signedOut: 'This device was signed out.',
  shots: '{count, plural, one {# unconfirmed shot} other {# unconfirmed shots}} did not count.',
  messages: '{count, plural, one {# message was} other {# messages were}} not sent.',
  scores: '{count, plural, one {# score was} other {# scores were}} not sent.',
  signIn: 'Sign in',
});
