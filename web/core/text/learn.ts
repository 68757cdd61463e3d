import { messages } from './messages.ts';

export const learnText = messages('learn', {
  title: 'How to play',
  partsLabel: 'Parts of this guide',
  parts: { rules: 'Rules', shots: 'Shots', words: 'Words' },

  intro:
    'Flick the striker to knock your coins into the corner pockets. The first to pocket all of theirs wins the board.',
  opponent: 'Your opponent',
  lessons: {
    break: {
      title: 'Flick the striker',
      text: 'The striker is the big disc. Slide it along the line nearest you, pull back, and let go. One side has the white coins and the other the black. White breaks first.',
    },
    pot: {
      title: 'Pocket a coin, go again',
      text: 'You keep shooting for as long as you pocket your own colour. Miss, and the turn passes.',
    },
    queen: {
      title: 'Cover the queen',
      text: 'The red queen stays down only if you pocket one of your own coins with her, or on your very next shot. That is the cover. Without it she comes back to the middle.',
    },
    foul: {
      title: 'Mind the striker',
      text: 'Pocketing the striker is a foul, and so is pocketing only your opponent’s colour. One of your coins comes back, and the turn passes.',
    },
    win: {
      title: 'Clear your colour',
      text: 'Once either side has covered the queen, the first to pocket all their coins wins the board. Until then, a colour’s last coin comes back.',
    },
  },
  demo: 'A board showing: {title}',
  pauseDemo: 'Pause the example: {title}',
  playDemo: 'Play the example: {title}',
  otherRules: 'Other ways to play',
  otherRulesIntro: 'Those are the Standard rules. Every home has its own: tap a name to read how it differs.',
  toShots: 'Try some shots',

  drill: 'Shot to try',
  drills: {
    straight: {
      name: 'Straight pot',
      text: 'Line up striker, coin and pocket. Pull back from the striker, away from the coin, and let go.',
      board: 'A white coin lies in front of the far right pocket.',
    },
    cut: {
      name: 'Cut',
      text: 'Hit the coin off centre, on the side away from the pocket. Move your aim until the coin’s line points in.',
      board: 'A white coin lies near the far left pocket.',
    },
    fine: {
      name: 'Fine aim',
      text: 'Pull back, then creep sideways: a slow finger turns the aim finely, which is what this long cut needs.',
      board: 'A white coin lies some way short of the far right pocket.',
    },
    rebound: {
      name: 'Rebound',
      text: 'This coin is behind your baseline. Shoot hard at the far cushion, a little to the right, and let the striker come back to it.',
      board: 'A white coin lies behind your baseline, by the near right pocket.',
    },
    soft: {
      name: 'Soft pot',
      text: 'On the tournament table a fast coin can come out of the pocket. Pot this one gently, then try it at full power.',
      board: 'A white coin lies on the right, in line with the far pocket.',
    },
    throw: {
      name: 'Throw',
      text: 'Rims grip here, so a cut coin is dragged a few degrees towards the striker’s line. Cut it a little thinner.',
      board: 'A white coin lies out on the left, a long way from the far left pocket.',
    },
    bank: {
      name: 'Bank',
      text: 'This cushion is almost a mirror. Shoot at the left one, about a third of the way up, and cross to the coin.',
      board: 'A white coin lies near the far right pocket.',
    },
  },
  attempts: {
    potted: 'In it goes. Well played!',
    missed: 'The striker missed the coin. Have another go.',
    wide: 'You hit it, but it stayed out. Adjust your aim a little.',
    hard: 'Too hard: it came out of the pocket. Try less power.',
    foul: 'The striker dropped, which is a foul. Try a little less power.',
    direct: 'It went in, but not off a cushion. Try it by way of one.',
    shown: 'Like that. Now you.',
  },
  typed: 'Set the angle under the board until the coin’s line points into the pocket, then shoot.',
  showMe: 'Show me',
  nextDrill: 'Next shot',
  toTournamentShots: 'Shots for the tournament table',
  toStandardShots: 'Shots for the standard table',
  toGame: 'Play the computer',

  words: [
    ['Bank', 'A shot off a cushion.'],
    ['Baseline', 'The pair of lines nearest you. The striker starts every shot on them.'],
    ['Base circle', 'The red circle at each end of a baseline.'],
    ['Board', 'One round, from the break until a colour is cleared. Also the thing it is played on.'],
    ['Break', 'The first shot of a board, which scatters the rack.'],
    ['Coin', 'One of the white or black pieces: nine of each in a full rack. Also called a carrom man.'],
    ['Cover', 'A coin of your own, pocketed with the queen or straight after her, which keeps her down.'],
    ['Cushion', 'The inside of the frame, which pieces bounce off.'],
    ['Cut', 'A shot that hits a coin off centre, to send it away at an angle.'],
    ['Doubles', 'Two against two. Partners sit opposite each other and share a colour.'],
    ['Due', 'A coin that you owe for a foul. It comes back as soon as you have one pocketed.'],
    ['Foul', 'A shot that breaks a rule, such as pocketing the striker. It usually costs a coin.'],
    ['Pot', 'To pocket a coin. Your pot rate is the share of your shots that do.'],
    ['Queen', 'The red piece. Either side may pocket her, and must then cover her.'],
    ['Rack', 'The nineteen pieces as they are set out in the middle for the break.'],
    ['Rebound', 'A shot in which the striker comes off a cushion before it hits the coin.'],
    ['Run', 'Pots in a row, with no miss between them.'],
    ['Striker', 'The larger, heavier disc that you flick.'],
    ['Throw', 'On the tournament table, the few degrees by which a cut coin is dragged towards the striker’s line.'],
  ],
});
