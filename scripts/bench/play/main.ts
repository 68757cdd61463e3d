// `npm run bench:play`. docs/internals/figures.md explains the method. Exits 1 if a limit is missed.
import { parseArgs } from 'node:util';
import { CARD_NAMES, CARDS, type CardName } from '../../../web/game/setup/cards.ts';
import { shareWithInterval } from '../computer/intervals.ts';
import { report, wholeOption } from '../limits.ts';
import { quantile } from '../physics/statistics.ts';
import { plainSlingshot, thumb, typed } from './hands.ts';
import { type Game, handOvers, type Model, openPots, pots, wins } from './players.ts';

const { values } = parseArgs({ options: { matches: { type: 'string', default: '300' } } });
const matches = wholeOption('matches', values.matches, 20, 10_000);

// Standard deviations. These are the model: to meet a limit, change the game.
const FINGER = 2.5;
const EYE = { full: 0, short: 0.6 };

const POTS_A_MATCH = 20;
/** How far a card's stated length may be from the measured one: this share of it, or half a turn. */
const HONEST = 0.15;
const HAND_OVERS: Record<CardName, [least: number, most: number]> = {
  quick: [0, 12],
  standard: [10, 24],
  tournament: [0, Infinity],
};

const standard = CARDS.standard.setup;
const player: Model = { hand: thumb(FINGER), eye: EYE.short };
const baseline: Model = { hand: plainSlingshot(FINGER), eye: EYE.full };

function reportPots(): void {
  const positions = openPots(standard, player, POTS_A_MATCH * matches);
  const share = (model: Model): number => pots(positions, model) / positions.length;
  const percent = (value: number): string => `${(100 * value).toFixed(1)}%`;
  for (const [guide, eye] of Object.entries(EYE)) {
    const [byNumbers, byThumb, plain] = [typed, player.hand, baseline.hand].map((hand) => share({ hand, eye }));
    const ratio = (made: number): string =>
      `${(made / byNumbers).toFixed(2)} (${percent(made)} ÷ ${percent(byNumbers)})`;
    const said = `${ratio(byThumb)}, at least 0.9; plain slingshot ${ratio(plain)}`;
    report(byThumb / byNumbers >= 0.9, `pots by thumb ÷ pots by typed numbers, ${guide} guide: ${said}`);

    const [hard, plainHard] = [player.hand, baseline.hand].map((hand) => share({ hand, eye, hard: true }));
    const against = `${percent(byThumb)} against ${percent(hard)}, no worse`;
    const before = `plain slingshot ${percent(plain)} against ${percent(plainHard)}`;
    report(byThumb >= hard, `gentle pots by thumb against hard ones, ${guide} guide: ${against}; ${before}`);
  }
}

function lengthOf(game: Game, model: Model): { median: number; said: string } {
  const counts = handOvers(game, model, matches);
  const [low, median, high] = [0.1, 0.5, 0.9].map((share) => quantile(counts, share));
  return { median, said: `median ${median} (${low} to ${high} in four matches of five)` };
}

function reportCards(): void {
  for (const name of CARD_NAMES) {
    const { setup, guide, turnsEach } = CARDS[name];
    const { median, said } = lengthOf(setup, { ...player, eye: EYE[guide] });
    const [least, most] = HAND_OVERS[name];
    const limit = most < Infinity ? `, from ${least} to ${most}` : '';
    report(median >= least && median <= most, `hand-overs in ${name}: ${said}${limit}`);
    const honest = Math.abs(turnsEach - median / 2) <= Math.max(0.5, (HONEST * median) / 2);
    report(honest, `its card says about ${turnsEach} turns each: measured ${median / 2}`);
  }
  const { median, said } = lengthOf(CARDS.quick.setup, { ...baseline, eye: EYE[CARDS.quick.guide] });
  report(median <= 16, `hand-overs in quick with the plain slingshot: ${said}, at most 16`);
  console.log(
    `       hand-overs in standard with the plain slingshot, full guide: ${lengthOf(standard, baseline).said}`,
  );
}

function reportHandicap(): void {
  const [shaky, steady] = [4, 2].map((pixels) => ({ ...baseline, hand: plainSlingshot(pixels) }));
  const [even, helped] = [9, 3].map((coins) => wins(standard, [shaky, steady], [coins, 9], matches));
  const said = `${shareWithInterval(helped, matches)}, at least 33%; with 9 each ${shareWithInterval(even, matches)}`;
  report(helped / matches >= 0.33, `wins for a 4 px thumb against a 2 px one, with 3 coins to 9: ${said}`);
}

console.log(`Model players: finger out by ${FINGER} px, eye by ${EYE.short}° under the short guide.`);
console.log(`${matches} matches a figure, and ${POTS_A_MATCH * matches} open pots.\n`);
reportPots();
reportCards();
reportHandicap();
