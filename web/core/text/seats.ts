import { messages } from './messages.ts';

/** Words for turn links: sending one, sitting down by one, and saying whose may seat you. */
export const seatsText = messages('seats', {
  tell: {
    action: 'Tell {name}',
    link: 'Turn link',
    copied: 'Copied. Paste it in your chat with {name}.',
  },
  turn: {
    title: 'Carrom with {names}',
    take: 'I am {name}',
    onlyFor: 'This link is for {name} alone.',
    accepts: 'Sitting down accepts the match.',
    keeps: 'This browser stays signed in as {name}.',
    noKey:
      'This link shows the board, but gives no seat. To play, open it in the browser where you joined, or sign in here with a code.',
    cutKey: 'The end of this link is missing. Tap it in the chat again, or copy all of it.',
    ended: { title: 'This link has ended', detail: 'Ask for a new one, or sign in here with a code.' },
    broken: {
      title: 'This link does not work',
      detail: 'It was cut short, or its match has been removed. Tap it in the chat again, or ask for a new one.',
    },
  },
  leave: {
    anyone: 'Let me play from my opponent’s links in any browser, though they could use one to play as me.',
    named: 'Let me play from {name}’s links in any browser, though {name} could use one to play as me.',
    allow: 'Allow',
    refuse: 'No thanks',
    menu: 'Turn links',
    list: 'You can play from these players’ links in any browser.',
    withdraw: 'Withdraw',
    replaceHint: 'If a link that you sent has reached someone else, end them all. Then tell {name} again.',
    replace: 'End the links I sent',
    replaced: 'The links that you sent no longer give a seat.',
  },
  uses: {
    title: 'A link from {name} was used to take your seat',
    banner: 'A link was used to take your seat. Was it you?',
    use: '{device}, {time}',
    more: '{count, plural, one {And once before.} other {And # times before.}}',
    mine: 'That was me',
    notMine: 'That was not me',
    first: 'Which was the first that was not you?',
    consequence:
      'Whoever sat down by that link is signed out, and it seats you no more. Any match that they played in or decided is struck out, even if it is still in play.',
    confirm: 'End those seats',
    done: '{count, plural, =0 {Those seats have ended.} one {Those seats have ended, and # match is struck out.} other {Those seats have ended, and # matches are struck out.}}',
  },
  seated: {
    title: 'Your seat',
    detail:
      'A link seated you here as {name}, for its matches only. For everything else, use the browser where you joined, or sign in here with a code.',
    leave: 'Leave this seat',
  },
  keep: {
    title: 'Keep your matches',
    detail: 'There is no password. A recovery code brings you back on any phone.',
    later: 'Not now',
  },
});
