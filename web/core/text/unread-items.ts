import { messages } from './messages.ts';

/** Words for what has happened to a player in a match. */
export const unreadText = messages('unread', {
  items: {
    awaited: '{name} came to play. The clock starts once all are here.',
    'stop-clock': '{name} asks to stop the clock.',
    'call-off': '{name} asks to call the match off, with no result.',
    'stop-clock-declined': '{name} would rather keep the clock.',
    'call-off-declined': '{name} would rather play on.',
    nudged: '{name} nudged you.',
    'time-given': '{name} gave you more time.',
    'missed-call': 'You missed a call from {name}.',
    asked: '{name} has a question for you.',
    answered: '{name} has replied to your question.',
  },
  newMessage: 'New message',
  messageUnsent: 'A message is not sent yet.',
  away: '{name} is away until {date}.',
  cannotMove: '{name} is suspended from this site, and cannot move.',
  claimableFrom: 'Play soon: from {date}, the other side can end this match and win it.',
  claimable: 'Play now: the other side can end this match and win it.',
  youAreAway: 'You are away until {date}.',
});
