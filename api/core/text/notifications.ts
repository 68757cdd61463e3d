import { messages } from './messages.ts';

const COINS =
  '{potted, plural, one {one} =2 {two} =3 {three} =4 {four} =5 {five} =6 {six} =7 {seven} =8 {eight} =9 {nine} other {#}}';
const AGAINST = '{rivals, plural, =0 {against the board} other {against {names}}}';

/** The title and body of every push and webhook. */
export const notificationText = messages('notification', {
  challenges: '{name} challenges you',
  wantsRematch: '{name} wants a rematch',
  openToAccept: 'Open the match to accept.',
  joined: '{name} joined',
  joinedLate: 'They can watch how you won.',
  isYourTurn: 'It is your turn.',
  isNext: '{name} is next to shoot.',
  seatsFree: 'Waiting for {missing, plural, one {one} =2 {two} other {#}} more.',
  setTeams: 'Everyone is here. Set the teams.',
  awaits: '{name} is waiting for you',
  clockStarts: 'The clock starts once you are all at the board.',

  yourTurn: 'Your turn',
  started: `Your match ${AGAINST} has started.`,
  broke: '{name} broke.',
  missed: '{name} missed.',
  placed: '{name} placed a coin.',
  passed: '{name} passed.',
  endedBoard: '{name} {board, select, won {won} other {lost}} the board.',
  pocketed: `{name} pocketed ${COINS}{board, select, won { and won the board} lost { and lost the board} other {}}.`,
  covered:
    '{name} {board, select, won {covered the queen and won the board} lost {covered the queen and lost the board} other {covered the queen}}.',
  pocketedCovered: `{name} pocketed ${COINS}{board, select, won {, covered the queen and won the board} lost {, covered the queen and lost the board} other { and covered the queen}}.`,
  uncovered:
    '{name} {board, select, won {did not cover the queen and won the board} lost {did not cover the queen and lost the board} other {did not cover the queen}}.',
  pocketedUncovered: `{name} pocketed ${COINS}{board, select, won {, did not cover the queen and won the board} lost {, did not cover the queen and lost the board} other { and did not cover the queen}}.`,
  fouled: '{name} {board, select, won {fouled and won the board} lost {fouled and lost the board} other {fouled}}.',
  pocketedFouled: `{name} pocketed ${COINS}{board, select, won {, fouled and won the board} lost {, fouled and lost the board} other { and fouled}}.`,
  coveredFouled:
    '{name} {board, select, won {covered the queen, fouled and won the board} lost {covered the queen, fouled and lost the board} other {covered the queen and fouled}}.',
  pocketedCoveredFouled: `{name} pocketed ${COINS}{board, select, won {, covered the queen, fouled and won the board} lost {, covered the queen, fouled and lost the board} other {, covered the queen and fouled}}.`,
  toPlace: 'You have a coin to place.',

  stillYourTurn: 'Still your turn',
  matchWaits: `Your match ${AGAINST} is waiting.`,
  runningOut: 'Time is running out',
  lessThan: `You have less than {unit, select, day {{amount, plural, one {a day} other {# days}}} other {{amount, plural, one {an hour} other {# hours}}}} for your turn ${AGAINST}.`,
  mayBeEnded: 'If you do not play soon, {names} can end your match and win it.',
  gaveTime: '{name} gave you more time',
  timeNow:
    'You now have about {unit, select, day {{amount, plural, one {a day} other {# days}}} other {{amount, plural, one {an hour} other {# hours}}}} for your turn.',
  nudged: '{name} nudged you',

  asksOff: '{name} asks to call the match off',
  asksNoClock: '{name} asks to stop the clock',
  openToAnswer: 'Open the match to answer.',

  ended: `Your match ${AGAINST} has ended.`,
  voided: 'Your match was voided',
  countsForNobody: 'It does not count for either side.',

  asked: '{name} has a question for you',
  answerOrPass: 'Answer it, or let it pass.',
  answered: '{name} answered your question',
  passedOn: '{name} passed on your question',
  openToSee: 'Open the match to see.',

  formerPlayer: 'Former player',

  seatTaken: 'A link was used to take your seat',
  seatTakenDetail: 'It was opened in {device}. If that was not you, tap here.',

  test: 'Notifications work',
  testDetail: 'This is how you will hear of your turn.',
});
