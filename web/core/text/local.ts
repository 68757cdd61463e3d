import { messages } from './messages.ts';

export const localText = messages('local', {
  you: 'You',
  anonymous: 'Player',
  computer: 'Computer',
  partner: 'Partner',
  rival: 'Rival {number}',
  player: 'Player {number}',

  newGame: 'New game',
  startAgain: 'Start again',
  replay: 'Replay',
  resign: 'Resign',
  confirmResign: { title: 'Resign this game?', detail: 'It counts as a loss in your record.' },
  confirmRestart: { title: 'Start again?', detail: 'This board is put away and a fresh one racked.' },
  storage: {
    full: 'Storage is full. This game lasts until you close the page.',
    unavailable: 'Storage is switched off. This game lasts until you close the page.',
  },
  unreadable: {
    title: 'This saved game cannot be opened',
    newer: 'It was saved by a newer version of the app. Reload to update, or start a new game in its place.',
    damaged: 'What was saved is damaged.',
  },
  noGame: {
    title: 'No game here',
    detail: 'Recent games are kept only on the device that they were played on.',
    action: 'Play',
  },
  recent: {
    none: 'Nothing played yet',
    kept: 'Of each kind, this device keeps your latest game, and before it {unfinished} unfinished and {finished} finished ones.',
    began: '{began, date, ::dMMMy}, {began, time, ::HHmm}',
    finished: 'Finished after {shots, plural, one {# shot} other {# shots}}',
    unfinished: 'Not finished, {shots, plural, one {# shot} other {# shots}} in',
  },

  setUp: {
    titles: { computer: 'Play the computer', pass: 'Pass & play', practice: 'Practice' },
    level: 'Level',
    adaptive: 'Auto',
    adaptiveHint: 'Now {level}. Goes up when you win two in a row, and down when you lose two.',
    levelHints: {
      easy: 'Goes for the obvious shot, and often misses it.',
      medium: 'A steady player who pots what is in front of it.',
      hard: 'Finds cuts and rebounds, and plans for the queen.',
      master: 'Hardly misses. Make every turn count.',
    },
    doubles: {
      computer: 'You and a computer partner against two computers.',
      pass: 'Partners sit opposite: players 1 and 3 against 2 and 4.',
    },
    bests: 'Each table and number of coins keeps a best of its own.',
    names: 'Names',
    namePlaceholder: 'Name, if you like',
    replaces: 'The game that you have in progress will be kept under Recent games.',
    resume: 'Carry on with that one',
    start: 'Start',
  },

  result: {
    playAgain: 'Play again',
    changeGame: 'Change game',
    levelUp: 'Two wins in a row. The computer moves up to {level}.',
    levelDown: 'The computer eases off to {level} for your next game.',
    newBest: 'That is your best yet.',
    equalBest: 'That equals your best.',
    best: 'Your best is {score}.',
  },
});
