import { messages } from './messages.ts';

/** Words of the board itself, wherever it is shown. */
export const boardText = messages('board', {
  strikerOnCoin: 'The striker is touching a coin.',
  fine: { angle: 'Fine aim', placement: 'Fine placing' },
  keys: {
    shot: 'Left and right arrows place the striker, A and D aim, and W and S set the power. Hold Shift for finer steps. Space or Enter shoots, and Escape cancels.',
    place: 'The arrow keys move the coin. Hold Shift for finer steps. Space or Enter puts it down.',
  },
});

/** Words of the play screen. */
export const playText = messages('play', {
  board: 'Carrom board',
  menu: 'Menu',
  rules: 'Rules',
  rulesOf: '{name} rules',
  skip: 'Skip',
  undo: 'Undo',
  redo: 'Redo',
  continue: 'Continue',
  sound: 'Sound',
  vibration: 'Vibration',
  turnBoard: 'Turn the board to each player',
  guide: { label: 'Aim guide', off: 'Off', short: 'Short', full: 'Full', limited: 'This match limits the aim guide.' },
  progress: '{format} · Board {board}',
  practiceGoal: 'Clear the board',

  turn: {
    yours: 'Your turn',
    yourBreak: 'Your break',
    theirs: '{name}’s turn',
    theirBreak: '{name}’s break',
    youPlace: 'Place a {colour, select, white {white} other {black}} coin',
    theyPlace: '{name} places a {colour, select, white {white} other {black}} coin',
    missed: 'Catching up: {shots, plural, one {# shot} other {# shots}}',
    waiting: 'Waiting to start',
    boardOver: 'Board over',
    over: 'Match over',
  },
  opening: {
    colour:
      'Pocket your {colour, select, white {white} other {black}} coins. The red queen stays down only if one follows her.',
    finish: 'Pocket the rest of your {colour, select, white {white} other {black}} coins.',
    freestyle: 'Any coin scores: white 20, black 10, and the queen 50 once covered.',
    practice: 'Pocket all the pieces in as few shots as you can.',
    place: 'Put it in the lit ring.',
  },
  blocked: {
    placement_blocked: 'The striker is touching a coin.',
    placement_on_base_circle: 'Cover the red circle fully, or not at all.',
    place_outside_ring: 'Keep the coin inside the lit ring.',
    place_blocked: 'The coin is touching another.',
  },
  unconfirmed: '{shots, plural, one {# shot} other {# shots}} not confirmed yet',
  clock: {
    label: 'Time left',
    left: { minute: '{amount} min', hour: '{amount} h', day: '{amount, plural, one {# day} other {# days}}' },
    hurry: '{seconds} seconds left.',
  },

  score: {
    label: 'Score',
    you: 'you',
    colours: { white: 'White', black: 'Black' },
    down: '{coins} down',
    downOf: '{coins} of {racked}',
    headStart: 'Head start',
    piecesLeft: '{pieces, plural, one {# piece} other {# pieces}} left',
    owes: 'Owes {coins}',
    boardsWon: '{boards, plural, one {# board} other {# boards}}',
    gamesWon: '{games, plural, one {# game} other {# games}}',
    units: {
      coins: 'of {racked}',
      boards: '{n, plural, one {board} other {boards}}',
      points: '{n, plural, one {point} other {points}}',
      shots: '{n, plural, one {shot} other {shots}}',
    },
    presence: { here: 'Here now', away: 'Away' },
    queen: 'Queen',
    queenStates: { open: 'In play', pending: 'To cover', covered: 'Covered' },
    queenBy: 'by {team}',
  },

  callouts: {
    foul: 'Foul',
    queen: { pending: 'Queen down: needs a cover', covered: 'Queen covered!', returned: 'The queen is back' },
    several: '{coins} in one!',
  },

  result: {
    youWinBoard: 'You win the board',
    youWinMatch: 'You win!',
    winsBoard: 'Board to {team}',
    winsMatch: 'Match to {team}',
    reracked: 'Racking again',
    cleared: 'Board cleared!',
    noWinner: 'No winner',
    standing: {
      boards: '{ours} – {theirs} in boards',
      points: '{ours} – {theirs} in points',
      games: '{ours} – {theirs} in games',
    },
    shots: '{shots, plural, one {# shot} other {# shots}}',
  },

  controls: {
    slider: 'Striker position',
    sliderValue: '{side, select, none {in the middle} left {{size} mm left} other {{size} mm right}}',
    precision: 'Precision controls',
    lineUp: 'Line up, then shoot',
    dial: 'Aim dial',
    dialValue: '{side, select, none {straight ahead} left {{size}° left} other {{size}° right}}',
    degrees: '{degrees, number, ::.0}°',
    percent: '{percent}%',
    fields: {
      placement: { name: 'Placement', unit: 'mm', typed: 'Placement in mm', less: 'Move left', more: 'Move right' },
      angle: { name: 'Angle', unit: '°', typed: 'Angle in degrees', less: 'Aim left', more: 'Aim right' },
      power: { name: 'Power', unit: '%', typed: 'Power in %', less: 'Less power', more: 'More power' },
      across: { name: 'Across', unit: 'mm', typed: 'Across in mm', less: 'Move left', more: 'Move right' },
      up: { name: 'Up', unit: 'mm', typed: 'Up in mm', less: 'Move down', more: 'Move up' },
    },
    notInRange: 'Type a number from {min} to {max}.',
    precisionHint: 'You set each shot in numbers. A touch on the board changes nothing.',
    shoot: 'Shoot',
    place: 'Place coin',
    noRoom: 'No room: place it for me',
    keys: [
      ['← →', 'Place'],
      ['A D', 'Aim'],
      ['W S', 'Power'],
      ['Space', 'Shoot'],
      ['Shift', 'Finer'],
      ['Esc', 'Cancel'],
    ],
  },

  hint: {
    label: 'How to shoot',
    step: '{step} of {steps}',
    steps: [
      'Slide the striker along its line.',
      'Press the striker and pull back, like a slingshot.',
      'Creep sideways to aim finely, then let go.',
    ],
    tried: 'That’s fine aim. Let go to shoot, or go back to the start to cancel.',
    linedUp: 'Turn the dial slowly to aim finely, then press Shoot.',
    dismiss: 'Hide the hint',
  },

  coins: {
    title: 'List the coins',
    from: 'From left to right, with the striker {side, select, none {in the middle} left {{size} mm left} other {{size} mm right}}.',
    where:
      '{kind, select, white {White} black {Black} other {Queen}}, {side, select, none {straight ahead} left {{size}° left} other {{size}° right}}, {range} mm away',
    pocket:
      '{range} mm from the {corner, select, farLeft {far left} farRight {far right} nearLeft {near left} other {near right}} pocket',
    aim: 'Aim',
    aimAt: 'Aim at {coin}',
  },

  readout: {
    placed: 'Striker {side, select, none {in the middle} left {{size} mm left} other {{size} mm right}}.',
    aimed: 'Aiming {side, select, none {straight ahead} left {{size}° left} other {{size}° right}}, power {percent}%.',
    meets: { white: 'Meets a white coin.', black: 'Meets a black coin.', queen: 'Meets the queen.' },
    pots: 'It runs to a pocket.',
    spot: 'Coin {side, select, none {in the middle} left {{size} mm left} other {{size} mm right}}, {depth} mm {half, select, near {down} other {up}}.',
  },
});
