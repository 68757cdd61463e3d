import { messages } from './messages.ts';

/** Words for offers, for leaving a match and for being away. */
export const waysOutText = messages('waysOut', {
  offers: {
    'stop-clock': {
      ask: 'Ask to stop the clock',
      agree: 'Agree to stop the clock',
      withdraw: 'Keep the clock',
      awaiting: 'Waiting for {names} to agree. The clock still runs.',
    },
    'call-off': {
      ask: 'Ask to call it off',
      agree: 'Agree to call it off',
      withdraw: 'Stop asking to call it off',
      awaiting: 'Waiting for {names} to agree to call it off.',
    },
  },
  agree: 'Agree',
  decline: 'Decline',
  withdraw: 'Undo',
  confirmCallOff: { title: 'Call this match off?', detail: 'It ends now, with no result.', action: 'Call it off' },
  callOffAwaits: 'It ends, with no result, once everyone has agreed.',
  clockStopped: 'The clock is off. Take your shots whenever it suits you.',
  clockSlowed: 'The shot clock is off. The match is rated, so a turn has {days, plural, one {# day} other {# days}}.',
  leave: { action: 'Leave', title: 'Leave this match?' },
  resign: { action: 'Resign', title: 'Resign this match?' },
  outcomes: {
    cancels: 'It has not begun, so it is called off and does not count.',
    uncounted: 'The other side wins, but it does not count in anyone’s record.',
    counts: 'The other side wins. It counts in your record, and cannot be taken back.',
    rated: 'The other side wins. It lowers your rating, and cannot be taken back.',
  },
  claim: {
    gone: '{name} has not played for 30 days.',
    action: 'End the match',
    title: 'End this match?',
    detail: 'The other side loses on time. You can also go on waiting.',
  },
  away: {
    title: 'Going away',
    label: 'I am away until',
    hint: 'Your opponents see it, and the days for your turns stand still, except in rated matches. You have {days, plural, one {# day} other {# days}} left of 30 a year.',
    rule: 'Choose the day on which you will be back.',
    set: 'Tell my opponents',
    back: 'I am back',
  },
});
