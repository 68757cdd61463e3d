import type { Format, RuleSet, Setup, TableName, Team } from '../../../shared-sim/internal.ts';
import { COINS_A_COLOUR, DEFAULT_RULES, OFFERS, RULE_SETS, TABLE_NAMES } from '../../../shared-sim/internal.ts';
import { GUIDES, type Guide } from '../../core/storage/preferences.ts';
import { fieldsOf, oneOf } from '../../core/storage/revive.ts';
import { CARD_NAMES, CARDS, type CardName } from './cards.ts';

export type MatchRules = Exclude<RuleSet, 'practice'>;

/** Side 0 is that of whoever is choosing, whichever team they turn out to be. */
type HeadStart = { side: Team; coins: number };

/** What the players of a match agree on before it starts. */
export type GameChoice = {
  rules: MatchRules;
  format: Format;
  seats: 2 | 4;
  table: TableName;
  /** For each side, but for one that has a head start. */
  coins: number;
  headStart: HeadStart | null;
  guide: Guide;
};

type Rack = Pick<Setup, 'table' | 'coins'>;

const MATCH_RULES = RULE_SETS.filter((rules) => rules !== 'practice');
export const RACKS = [3, 5, 7, COINS_A_COLOUR];

/** The coins that a side with a head start may be given. There are at most six, to fit a phone in one row. */
export function headStartsFor({ rules, coins }: Pick<GameChoice, 'rules' | 'coins'>): number[] {
  const { handicap, fewestCoins } = OFFERS[rules];
  return [1, 2, 3, 4, 5, 6, 7].filter((count) => handicap && count >= fewestCoins && count < coins).slice(-6);
}

function completeHeadStart(game: Pick<GameChoice, 'rules' | 'coins'>, chosen: unknown): HeadStart | null {
  const offered = headStartsFor(game);
  const side = oneOf<Team>([0, 1], fieldsOf(chosen).side);
  if (side === undefined || offered.length === 0) return null;
  return { side, coins: oneOf(offered, fieldsOf(chosen).coins) ?? Math.floor((2 * game.coins) / 3) };
}

/** Keeps what the rules offer of a choice, and fills in the rest with their defaults, which make the Standard card. */
export function completeChoice(choice: { [Part in keyof GameChoice]?: unknown } = {}): GameChoice {
  const rules = oneOf(MATCH_RULES, choice.rules) ?? DEFAULT_RULES;
  const { formats, defaultFormat } = OFFERS[rules];
  const coins = oneOf(RACKS, choice.coins) ?? COINS_A_COLOUR;
  return {
    rules,
    format: oneOf(formats, choice.format) ?? defaultFormat,
    seats: choice.seats === 4 ? 4 : 2,
    table: oneOf(TABLE_NAMES, choice.table) ?? 'standard',
    coins,
    headStart: completeHeadStart({ rules, coins }, choice.headStart),
    guide: oneOf(GUIDES, choice.guide) ?? CARDS.standard.guide,
  };
}

/** With the chooser in `team`. */
export function rackOf({ table, coins, headStart }: GameChoice, team: Team = 0): Rack {
  const byTeam: [number, number] = [coins, coins];
  if (headStart) byTeam[(headStart.side + team) % 2] = headStart.coins;
  return { table, coins: byTeam };
}

export function setupOf(choice: GameChoice, team?: Team): Pick<GameChoice, 'rules' | 'format' | 'seats'> & Rack {
  const { rules, format, seats } = choice;
  return { rules, format, seats, ...rackOf(choice, team) };
}

/** A card leaves the players and any head start as they were. */
export function withCard({ seats, headStart }: Partial<GameChoice>, name: CardName): GameChoice {
  const { setup, guide } = CARDS[name];
  return completeChoice({ ...setup, coins: setup.coins?.[0], guide, seats, headStart });
}

/** The card that a game is, if it is one. With no guide given, any will do. */
export function cardOf(setup: Omit<Setup, 'seed'>, guide?: Guide): CardName | undefined {
  const { rules, format, table = 'standard', coins = [COINS_A_COLOUR] } = setup;
  return CARD_NAMES.find((name) => {
    const card = withCard({}, name);
    const isSameRack = card.table === table && card.coins === Math.max(...coins);
    return card.rules === rules && card.format === format && isSameRack && card.guide === (guide ?? card.guide);
  });
}
