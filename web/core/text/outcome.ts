import { messages } from './messages.ts';

/** What an action did. `who` is `you` if the reader acted, and `whose` is `ours` for the reader's side. */
export const outcomeText = messages('outcome', {
  standIn: 'Player {number}',
  resigned: '{who, select, you {You} other {{name}}} resigned.',
  time: '{who, select, you {You} other {{name}}} ran out of time.',
  left: '{who, select, you {You} other {{name}}} left the match.',
  reracked: 'There is no room for the striker on the next baseline, so the board is racked again.',
  dueReturned: 'A {colour, select, white {white} other {black}} coin that was owed goes back to the middle.',
  duePlaced:
    '{who, select, you {You} other {{name}}} placed a {colour, select, white {white} other {black}} coin that was owed.',
  tooLate: '{who, select, you {Your} other {{name}’s}} time ran out.',
  breakMissed:
    'The break touched nothing. {tries, plural, one {One try is} =2 {Two tries are} other {# tries are}} left.',
  breakFouled: 'The striker dropped without touching the rack, so the break passes on. Nothing is owed.',
  breakLost: 'Three tries touched nothing, so the break passes on.',
  nothing: '{who, select, you {Nothing dropped.} other {{name} pocketed nothing.}}',
  pocketed:
    '{who, select, you {You} other {{name}}} pocketed {own, plural, one {a coin} =2 {two coins} =3 {three coins} other {# coins}}.',
  pocketedBoth:
    "{who, select, you {You} other {{name}}} pocketed {own, plural, one {a coin} =2 {two coins} =3 {three coins} other {# coins}}, and {their, plural, one {one} =2 {two} =3 {three} other {#}} of the other side's.",
  pocketedTheirs:
    "{who, select, you {You} other {{name}}} pocketed {their, plural, one {one} =2 {two} =3 {three} other {#}} of the other side's coins.",
  staysDown: '{their, plural, one {It stays} other {They stay}} down.',
  again: '{who, select, you {You shoot} other {{name} shoots}} again.',
  queen: '{who, select, you {You} other {{name}}} pocketed the queen.',
  queenAndCoins:
    '{who, select, you {You} other {{name}}} pocketed the queen and {own, plural, one {a coin} =2 {two coins} =3 {three coins} other {# coins}}.',
  queenWithFirstCoin:
    '{who, select, you {You} other {{name}}} pocketed the queen with a first coin, which is no cover.',
  coverWithOwn:
    "To cover her, one of {whose, select, ours {your} other {{name}'s}} coins must drop on the next shot, or she comes back.",
  coverWithAny: 'To cover her, any coin must drop on the next shot, or she comes back.',
  covered:
    '{who, select, you {You} other {{name}}} pocketed {own, plural, one {a coin} =2 {two coins} =3 {three coins} other {# coins}} and covered the queen.',
  coveredForPoints:
    '{who, select, you {You} other {{name}}} pocketed {own, plural, one {a coin} =2 {two coins} =3 {three coins} other {# coins}} and covered the queen, for 50 points.',
  notCovered: 'The queen was not covered, so she comes back.',
  queenEarly:
    "The queen comes back: one of {whose, select, ours {your} other {{name}'s}} coins must be down before she is taken.",
  queenWhileOwing: 'The queen comes back: she cannot be taken while a coin is owed.',
  queenStays: 'The queen stays down.',
  queenStillOpen: 'The queen can still be covered.',
  foul: "{who, select, you {Foul} other {Foul by {name}}}: {foul, select, their_coin {only the other side's colour dropped} last_coin {the last coin of a colour dropped before the queen was covered} other {the striker dropped}}.",
  extraShot: 'It counts as an extra shot.',
  nothingToPay: 'There is no coin to give back.',
  queenBack: 'The queen comes back.',
  coinsBack:
    "{count, plural, one {One} =2 {Two} =3 {Three} other {#}} of {whose, select, ours {your} other {{name}'s}} coins {count, plural, one {comes} other {come}} back{own, plural, =0 {} one {: one from this shot and one as a penalty} other {: # from this shot and one as a penalty}}.",
  queenAndCoinsBack:
    "The queen and {count, plural, one {one} =2 {two} =3 {three} other {#}} of {whose, select, ours {your} other {{name}'s}} coins come back{own, plural, =0 {} one {: one from this shot and one as a penalty} other {: # from this shot and one as a penalty}}.",
  owes: '{who, select, you {You owe} other {{name} owes}} a coin.',
  duesPaid:
    "{count, plural, one {One} =2 {Two} =3 {Three} other {#}} of {whose, select, ours {your} other {{name}'s}} coins {count, plural, one {comes back to pay a due} other {come back to pay dues}}.",
  lastCoinBack:
    "{whose, select, ours {Your} nobody {The} other {{name}'s}} last coin comes back, because the queen is not covered yet.",
  lastCoinsBack: 'The last coin of each colour comes back, because the queen is not covered yet.',
  queenCameOut: 'The queen was hit too hard, and came out of the pocket.',
  coinCameOut: 'A {colour, select, white {white} other {black}} coin was hit too hard, and came out of the pocket.',
  coinsCameOut: '{count, plural, =2 {Two} other {#}} coins were hit too hard, and came out of the pockets.',
  boardClear: 'The board is clear.',
  lastBeforeQueen:
    '{who, select, you {You} other {{name}}} pocketed the last {colour, select, white {white} other {black}} coin with the queen still on the board.',
  theirLast: "{who, select, you {You} other {{name}}} pocketed the other side's last coin.",
  theirLastAndStriker: "{who, select, you {You} other {{name}}} pocketed the other side's last coin, and the striker.",
  coveredWithLast: '{who, select, you {You} other {{name}}} covered the queen with the last coin.',
  last: '{who, select, you {You} other {{name}}} pocketed the last coin.',
  cleared: '{who, select, you {You} other {{name}}} cleared the board, with a score of {points}.',
  wins: '{who, select, you {You win} other {{name} wins}} the board.',
  winsPoints:
    '{who, select, you {You win} other {{name} wins}} the board, with {points, plural, one {# point} other {# points}}.',
  teamWins: "{whose, select, ours {Your} other {{name}'s}} team wins the board.",
  teamWinsPoints:
    "{whose, select, ours {Your} other {{name}'s}} team wins the board, with {points, plural, one {# point} other {# points}}.",
  takesGame: 'That takes the game.',
});
