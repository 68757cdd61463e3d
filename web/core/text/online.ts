import { messages } from './messages.ts';

/** Words that every online screen may need, and those of Home's list. */
export const onlineText = messages('online', {
  unreachable: 'The server could not be reached. Check your connection and try again.',
  noConnection: { title: 'No connection', detail: 'The server could not be reached. Check your connection.' },
  name: {
    seatOnly: 'Here you have only the seat that a link gave to {name}. Giving a name makes a new player.',
    label: 'Your name',
    hint: 'It is all we ask. There is no account to make.',
    rule: 'Type a name of 1 to 24 characters.',
  },
  unknownPlayer:
    'This site does not know {name} just now. Tell whoever runs it. Your shots are safe on this device, and everything comes back once the site is put right.',
  suspended: 'You cannot play here just now',
  notificationsLost: { message: 'Notifications have stopped on this device.', action: 'See why' },
  alreadyPlay: 'I already play',
  yourFriend: 'Your friend',
  freeSeat: 'Free seat',
  formerPlayer: 'Former player',
  score: '{own}–{theirs}',
  left: '{unit, select, minute {{amount, plural, one {# minute} other {# minutes}}} hour {{amount, plural, one {# hour} other {# hours}}} other {{amount, plural, one {# day} other {# days}}}} left',
  leftForYou:
    '{unit, select, minute {{amount, plural, one {# minute} other {# minutes}}} hour {{amount, plural, one {# hour} other {# hours}}} other {{amount, plural, one {# day} other {# days}}}} left for your turn',
  leftFor:
    '{unit, select, minute {{amount, plural, one {# minute} other {# minutes}}} hour {{amount, plural, one {# hour} other {# hours}}} other {{amount, plural, one {# day} other {# days}}}} left for {name}',
  waited:
    'waited {unit, select, minute {{amount, plural, one {# minute} other {# minutes}}} hour {{amount, plural, one {# hour} other {# hours}}} other {{amount, plural, one {# day} other {# days}}}}',
  justNow: 'just now',
  list: {
    title: 'Your matches',
    more: 'Show more',
    offline: 'No connection. These are the last known boards.',
    invite: 'Invite {code}',
    usedInvite: 'Invite',
    doublesInvite: 'Doubles',
    alone: 'Practice',
    yourTurn: 'Your turn',
    yourBreak: 'Your break',
    theirTurn: 'Their turn',
    waitingFor: 'Waiting for {name}',
    challenged: 'Challenges you',
    challengeSent: 'Challenge sent',
    setTeams: 'Set the teams',
    awaitingHost: 'Waiting for the host to start',
    seatsFree: 'Waiting for {seats, plural, one {# player} other {# players}}',
    clock: 'The clock is running',
    others:
      '{matches, plural, one {# more match} other {# more matches}}{waiting, plural, =0 {} other {, # waiting for you}}',
    against: 'Against {names}',
    partner: 'With {name}',
    youAnd: 'You and {name}',
    headToHead:
      '{standing, select, ahead {You lead {wins}–{losses}} behind {You trail {wins}–{losses}} other {Level at {wins}–{losses}}}',
    playAgain: 'Play again',
    all: 'All your matches',
    live: 'Live',
    unsent: '{shots, plural, one {# shot} other {# shots}} not sent yet',
    refused: 'A shot did not count',
  },
});
