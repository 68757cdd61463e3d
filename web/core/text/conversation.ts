import { messages } from './messages.ts';

export const conversationText = messages('conversation', {
  title: 'Messages',
  unread: 'Messages, {count, plural, one {# unread} other {# unread}}',
  openAll: 'Open messages',
  empty: 'No messages yet. People who watch the match never see them.',
  forGuest: 'Whoever takes your invite will read what you write here.',
  forPresent: 'Only those who have joined so far will read what you write now.',
  off: 'Messages are switched off on this site.',
  earlier: 'Show earlier messages',
  thisMatch: 'This match',
  otherMatch: 'Another match',
  you: 'You',
  preview: '{name}: {text}',
  yourTurn: 'It is your turn, and the clock is running.',

  label: 'Your message',
  send: 'Send',
  withShot: 'Send with my shot',
  tooLong: 'That is {over, plural, one {# character} other {# characters}} too long.',
  held: 'Goes with your next shot',
  sending: 'Not sent yet',
  refused: 'Not sent. {reason}',
  edit: 'Edit',
  discard: 'Discard',
  report: 'Report this message from {name}',

  setPhrases: 'Set phrases',
  strangers: {
    neither: 'You met in Quick match, so there are only set phrases until you both allow typing.',
    theyAgree: '{name} would like to type messages. Allow it only if you want to.',
    youAgree: 'You have allowed typing. It starts once {name} allows it too.',
    agree: 'Allow typing',
    withdraw: 'Keep to set phrases',
  },
});
