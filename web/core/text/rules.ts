import { messages } from './messages.ts';

export const rulesText = messages('rules', {
  sets: {
    boards: { name: 'Standard', summary: 'Cover the queen and clear your colour to win the board.' },
    casual: { name: 'Casual', summary: 'Forgiving fouls, and boards are worth points.' },
    club: { name: 'Club', summary: 'A coin before the queen, and every foul is paid for.' },
    classic: { name: 'Classic', summary: 'Club rules, and finishing before the queen is a foul.' },
    freestyle: { name: 'Freestyle', summary: 'Pocket any coin: white 20, black 10, queen 50.' },
    icf: { name: 'Tournament', summary: "The International Carrom Federation's Laws: dues, and games to 25." },
    practice: { name: 'Practice', summary: 'Clear the board alone, in as few shots as you can.' },
  },
  headings: {
    goal: 'The goal',
    striker: 'The striker',
    queen: 'The queen',
    lastCoin: 'The last coin',
    fouls: 'Fouls',
    dues: 'Dues',
    winning: 'Winning',
    scoring: 'Scoring',
  },
  says: {
    goal: 'Pocket all the coins of your colour. Each time you pocket one, you shoot again.',
    queenAnyTime:
      'Pocket the red queen, then cover her: pocket one of your own coins in the same shot or the next. If you do not, she comes back.',
    queenAfterCoin:
      'Once you have a coin down, pocket the red queen and cover her with one of your own coins in the same shot or the next. Too early or not covered, she comes back.',
    lastCoin: 'Nobody can finish until the queen is covered: a last coin comes back. Your last coin may be the cover.',
    dues: 'With no coin down to pay for a foul, you owe one. The next coin you pocket comes back to pay it.',
    points:
      "The winner scores a point for each of the other side's coins left, and 3 more for having covered the queen.",
    lateQueen: 'From 22 points on, the queen adds nothing.',
    foulCost: 'Your turn ends, and your coins from that shot come back with one earlier coin and an uncovered queen.',
    boardsFouls: "It is a foul to pocket the striker, or only the other side's coins.",
    boardsWinning: 'Once the queen is covered, by anyone, the first colour gone wins the board. There are no points.',
    casualFouls:
      'Pocketing the striker ends your turn. Your coins from that shot come back, or one earlier coin if there were none. So does an uncovered queen.',
    clubFouls: 'It is a foul to pocket the striker.',
    classicFouls: 'It is a foul to pocket the striker, or the last coin of either colour before the queen is covered.',
    freestyleGoal: 'Nobody owns a colour. A white scores 20 and a black 10, and each earns another shot.',
    freestyleQueen:
      'She scores 50 once you cover her, with any coin in the same shot or the next. If you do not, she comes back.',
    freestyleLastCoin: 'It comes back and scores nothing while the queen is not covered. It may be the cover.',
    freestyleFouls:
      "Pocketing the striker ends your turn. That shot's coins and an uncovered queen come back, and you lose your cheapest coin and its points.",
    freestyleWinning:
      'When the board is empty the higher total wins. If they are level, whoever covered the queen wins.',
    icfColour: 'The breaker plays white.',
    icfStriker:
      'It must cover a red base circle fully or not at all. You have three tries to touch the rack at the break.',
    icfQueen:
      'You may take her once a coin of yours has dropped, and while you owe nothing. Cover her with one of your coins in the same shot or the next, or she comes back.',
    icfDues:
      'Pocket the striker and you owe one coin, and any of yours that dropped with it. Your opponent places them inside the outer circle. If one of yours did drop, you shoot again.',
    icfLastCoin:
      "You lose the board if you pocket the other side's last coin before your own, or your own with the queen still on the board.",
    icfMost: 'No board is worth more than 12.',
    practiceGoal: 'Pocket all the pieces, in any order. The queen needs no cover, and nothing comes back.',
    practiceScoring: 'Each shot counts one, and pocketing the striker one more. Lower is better.',
  },
  formats: {
    'one-board': { name: 'One board', summary: 'Whoever wins the board wins the match.' },
    'best-of-three': { name: 'Best of three', summary: 'The first to win two boards.' },
    'to-25': {
      name: 'First to 25',
      summary: 'The first to 25 points, or in Tournament the leader after eight boards.',
    },
    'three-games': { name: 'Three games', summary: 'The first to win two games of 25 points.' },
  },
  tables: {
    standard: { name: 'Standard table', summary: 'Pockets of the real size, which take a coin at any speed.' },
    family: { name: 'Family table', summary: 'Pockets a third wider, for children, beginners and quick games.' },
    tournament: {
      name: 'Tournament table',
      summary: 'Faster, with grip between the pieces. A coin that is hit too hard can jump out of the pocket.',
    },
  },
  coins: 'Coins',
  coinsEach: '{coins, plural, one {# coin} other {# coins}} each',
  shortRack: 'A board is racked with {coins, plural, one {# coin} other {# coins}} of each colour, and the queen.',
  headStart:
    '{who, select, you {You get} they {They get} named {{name} gets} side {{name}’s side gets} rivals {The side against {name} gets} team {Team {name} gets} computer {The computer gets} first {The first player’s side gets} second {The second player’s side gets} other {One side gets}} a head start: {coins, plural, one {# coin} other {# coins}} to pocket, not {others}.',
});
