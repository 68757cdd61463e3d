import { messages } from './messages.ts';

export const editorText = messages('editor', {
  title: 'Set up a board',
  board: 'The board being set up',
  keys: 'N and P choose a piece. Arrow keys move it, finely with Shift. Delete takes it off.',
  hint: 'Drag coins on, about and off.',
  add: { white: 'White', black: 'Black', queen: 'Queen' },
  takeOff: 'Take this piece off',
  clear: 'Clear',
  at: '{kind, select, white {A white coin} black {A black coin} other {The queen}}, {size} mm {side, select, left {left} other {right}} and {depth} mm {half, select, near {short of} other {beyond}} the middle.',
  table: 'Table',
  tables: { standard: 'Standard', family: 'Family', tournament: 'Tournament' },
  turn: 'Whose shot',
  turns: ['White’s', 'Black’s'],
  queen: 'The queen is down',
  queens: { white: 'White’s', black: 'Black’s', pending: 'To cover' },

  faults: {
    empty: 'Put a coin on the board to begin.',
    overlap: 'The ringed pieces overlap. Move them apart.',
    pocket: 'The ringed piece is over a pocket. Move it clear.',
    oneColour: 'A game for two needs a coin of each colour. You can practise this board as it is.',
  },
  practise: 'Practise it',
  computer: 'Play the computer',
  invite: 'Invite someone',
  share: 'Send as a drill',
  note: 'A line for them to read',
  noteHint: 'Up to {most} characters.',
  target: 'Target, in shots',
  targetHint: 'Leave it empty for no target.',
  targetRule: 'The target must be a whole number from 1 to {most}.',
  link: 'Link to this drill',
  linkDetail: 'The whole board is in the link. It is stored nowhere.',

  playTitle: 'Set board',
  goal: '{target, plural, =0 {Clear the board} one {Clear it in # shot} other {Clear it in # shots}}',
  retry: 'Try again',
  edit: 'Change the board',
  cleared: {
    plain: 'Cleared in {score, plural, one {# shot} other {# shots}}.',
    met: 'Cleared in {score, plural, one {# shot} other {# shots}}: target met!',
    over: 'Cleared in {score, plural, one {# shot} other {# shots}}. The target is {target}.',
  },
  inviteDetail:
    'One board from this position. You play {colour, select, white {white} other {black}}, and it is your shot.',
  sendInvite: 'Make the invite',

  badLink: 'This link does not open',
  linkFaults: {
    cutShort: 'It has been cut short. Ask for it again, and copy the whole of it.',
    altered: 'It has been altered on its way here. Ask for it again.',
    tooLong: 'It is longer than any board’s link can be.',
    newer: 'It was made by a newer version of the app. Reload to update.',
  },
  startEmpty: 'Set up a new board',
});
