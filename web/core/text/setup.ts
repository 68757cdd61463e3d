import { messages } from './messages.ts';

/** Words for choosing a game, online or on one device. */
export const setupText = messages('setup', {
  game: 'Game',
  cards: {
    short: { name: 'Short', detail: 'The best of three boards, with five coins each and wide pockets.' },
    standard: { name: 'Standard', detail: 'The best of three boards, with nine coins each.' },
    tournament: { name: 'Tournament', detail: 'The full Laws, to 25 points, on a fast table where touch matters.' },
  },
  length: '{fewest} to {most} turns {seats, plural, =4 {a side} other {each}}',
  longerGame: 'A longer game',
  ownGame: 'Your own game: {terms}',
  fromSetBoard: 'From a set board',
  more: 'More options',
  rules: 'Rules',
  rulesNamed: '{name} rules',
  houseRules: 'House rules',
  format: 'Length',
  seats: 'Players',
  singles: 'Singles',
  doubles: 'Doubles',
  readRules: 'Read the {name} rules',
  table: 'Table',
  tables: { standard: 'Standard', family: 'Family', tournament: 'Tournament' },
  coins: 'Coins of each colour',
  giveHeadStart: {
    you: 'Take a head start myself',
    they: 'Give them a head start',
    computer: 'Give the computer a head start',
    first: 'Give the first player a head start',
    second: 'Give the second player a head start',
  },
  headStartCoins: 'Coins to pocket, with the head start',
  guide: 'Longest aim guide',
  guides: { off: 'Off', short: 'Short', full: 'Full' },
  guidePhrases: { off: 'No aim guide', short: 'Short guide', full: 'Full guide' },
  guideHint: 'The same limit holds for both sides.',
});
