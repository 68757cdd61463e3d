import { messages } from '../../core/text/messages.ts';

/** No sentence that comes before a code may hold a name or a number: programs take the first that they find. */
export const mailText = messages('mail', {
  direction: 'ltr',

  confirmSubject: 'Your code for Carrom Anytime',
  confirm: 'To get your turns by email, type this code where you asked for it:',
  signInSubject: 'Your code to sign in to Carrom Anytime',
  signIn: 'To get your player back, type this code where you asked for it:',
  signInShared: 'Several players use this address. Type the code of the one that you want:',
  codeFor: 'for {name}',
  codeLasts: 'A code works once, for {minutes} minutes. Do not give it to anyone.',
  notYou: 'If you did not ask for this, ignore it. Nothing will change.',

  replacedSubject: 'Your address at Carrom Anytime was changed',
  replaced: '{name} no longer has this email address. It gets no more turns, and no longer signs that player in.',
  replacedNotYou:
    'If that was not you, open Settings on a device where you play. Sign out any device that you do not know, and enter your address again.',

  subject: '{title}: {body}',
  several: '{count, plural, one {# match is} other {# matches are}} waiting for you',
  against: 'Your turn against {names}',
  hoursLeft: 'You have less than {count, plural, one {an hour} other {# hours}} left.',
  daysLeft: 'You have less than {count, plural, one {a day} other {# days}} left.',
  board: 'The board as it stands',
  play: 'Take your turn',
  open: 'Open the match',
  more: '{count, plural, one {One more is} other {# more are}} waiting in the app.',
  keepLink: 'A link here gives your seat in its match to whoever opens it, for {days} days. Do not pass this email on.',
  sentFor: 'Sent for {name}.',
  stop: 'Stop these emails',
});
