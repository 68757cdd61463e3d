import { messages } from './messages.ts';

export const shotText = messages('shot', {
  kinds: {
    thinCut: { name: 'Thin cut', detail: 'A long pot off the very edge of the coin.' },
    rebound: { name: 'Rebound', detail: 'The striker came off a cushion first.' },
    double: { name: 'Double', detail: 'The coin went in off a cushion.' },
    twoInOne: { name: 'Two in one', detail: 'Two coins with one shot.' },
    queenAndCover: { name: 'Queen and cover', detail: 'The queen and her cover with one shot.' },
    slam: { name: 'Slam', detail: 'A whole board cleared in one turn.' },
  },
  great: 'Great shots',
  send: 'Send this shot',
  making: 'Making the clip…',
  shown: 'The shot, as it will be sent',
  sendFile: 'Send',
  saveFile: 'Save',
  link: 'A link to watch it and try it',
  linkLater: 'A link to try it comes once this board is over.',
  dare: 'Can you make it?',
  goal: '{coins, plural, =0 {Pocket the queen} one {Pocket {colour, select, white {a white coin} black {a black coin} other {a coin}}} other {Pocket # {colour, select, white {white coins} black {black coins} other {coins}}}}{queen, select, yes { and the queen} other {}}, in one shot.',
  made: 'You made it!',
  missed: 'Not this time. Have another go.',
  watchAgain: 'Watch it again',
  broken: { title: 'This link is not whole', detail: 'It was cut short or changed on its way. Ask for it again.' },
  playersOnly:
    'Only its players can open this replay. Ask them to tap “Send this shot”, which gives a link for anyone.',
});
