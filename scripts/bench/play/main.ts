// `npm run bench:play`. docs/internals/figures.md explains the method. Exits 1 if a limit is missed.
import { parseArgs } from 'node:util';
import { CARD_NAMES, CARDS, type CardName } from '../../../web/game/setup/cards.ts';
import { computer, type Player } from '../computer/boards.ts';
import { shareWithInterval } from '../computer/intervals.ts';
import { report, wholeOption } from '../limits.ts';
import { quantile } from '../physics/statistics.ts';
import { plainSlingshot, thumb, typed } from './hands.ts';
import { type Game, handOvers, type Model, openPots, playerOf, pots, wins } from './players.ts';

const { values } = parseArgs({ options: { matches: { type: 'string', default: '300' } } });
const matches = wholeOption('matches', values.matches, 20, 10_000);

// Standard deviations. These are the model: to meet a limit, change the game.
const FINGER = 2.5;
const EYE = { full: 0, short: 0.6 };

const POTS_A_MATCH = 20;
/** How far a card's stated length may be from the measured one: this share of it, or half a turn. */
const HONEST = 0.15;
/** Easy thinks for seconds in each match. */
const EASY_MATCHES: Record<CardName, number> = { short: 40, standard: 40, tournament: 12 };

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

function turnsOf(game: Game, who: Player, count: number): { low: number; high: number; least: number; said: string } {
  const turns = handOvers(game, who, count).map((passes) => passes / 2);
  const [low, median, high] = [0.1, 0.5, 0.9].map((share) => quantile(turns, share));
  return { low, high, least: Math.min(...turns), said: `median ${median} (${low} to ${high} in four matches of five)` };
}

const isHonest = (stated: number, measured: number): boolean =>
  Math.abs(stated - measured) <= Math.max(0.5, HONEST * measured);

function reportCards(): void {
  for (const name of CARD_NAMES) {
    const { setup, guide, turnsEach } = CARDS[name];
    const model = turnsOf(setup, playerOf({ ...player, eye: EYE[guide] }), matches);
    const easy = turnsOf(setup, computer('easy'), EASY_MATCHES[name]);
    report(isHonest(turnsEach.fewest, model.low), `turns each in ${name}, from ${turnsEach.fewest}: ${model.said}`);
    report(isHonest(turnsEach.most, easy.high), `between Easy computers, up to ${turnsEach.most}: ${easy.said}`);
    report(Math.min(model.least, easy.least) > 0, 'both sides shot in every match');
  }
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
