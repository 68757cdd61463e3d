// Which pots are worth a second look. It reads what the pieces did, and decides nothing in the match.
import { tableOf } from '../engine/engines.ts';
import type { Point } from '../engine/physics/geometry.ts';
import { strikerStart } from '../engine/physics/geometry.ts';
import { contactsOn } from '../engine/physics/simulate.ts';
import { QUEEN, STRIKER, UNIT } from '../engine/physics/units.ts';
import { coinsDown, coinsOf, isCoin, ownsColours, sideOf, teamOf, teamOfCoin } from '../engine/rules/teams.ts';
import type { Contact, Match, Step } from '../types.ts';

/** Shot links hold a kind's place in this list, so add only to its end. */
export const GREAT_KINDS = ['thinCut', 'rebound', 'double', 'twoInOne', 'queenAndCover', 'slam'] as const;
export type GreatKind = (typeof GREAT_KINDS)[number];

export type GreatShot = {
  kind: GreatKind;
  /** A whole number from 1 to 100, higher for a rarer or harder shot. Any two can be compared, whatever their kinds. */
  score: number;
  /** The state that it led to, and who played it. */
  seq: number;
  seat: number;
};

type Found = Pick<GreatShot, 'kind' | 'score'>;

// In board units. They are set so that about one in ten of the Medium computer's pots is great.
const LONG_CUT = { run: 300, thinness: 0.357 };
const REBOUND_RUN = 200;
/** A coin that meets the cushion nearer the pocket than this has only rattled in. */
const DOUBLE_RUN = 200;
/** Coins that drop out of a scatter of more collisions than this are luck. */
const MOST_COLLISIONS = 3;
/** Clearing fewer coins in one visit is no feat. */
const SLAM_COINS = 5;

/** Of the vectors from `a` to `b` and from `c` to `d`. Trigonometry would not give the same digits in every browser. */
const dot = (a: Point, b: Point, c: Point, d: Point): number => (b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y);

const length = (from: Point, to: Point): number => Math.sqrt(dot(from, to, from, to)) / UNIT;

const placeIn = ({ pieces }: Contact, id: number): Point => pieces.find((piece) => piece.id === id) as Point;

/** From `least`, and up to 20 more as `share` goes from 0 to 1. */
const scored = (kind: GreatKind, least: number, share: number): Found => ({
  kind,
  score: least + Math.round(20 * Math.min(1, share)),
});

/** One less the cosine of the cut: 0 for a full hit, 0.357 at 50 degrees, and 1 for the thinnest. */
function thinnessOf(from: Point, striker: Point, coin: Point): number {
  return 1 - dot(from, striker, striker, coin) / (length(from, striker) * length(striker, coin) * UNIT * UNIT);
}

/** Only a coin that was the striker's first, and met no other piece, since a ricochet is luck. */
function cleanPot(contacts: Contact[], start: Point, id: number): Found | null {
  const hitAt = contacts.findIndex(({ kind }) => kind === 'piece');
  const [hit, ...onward] = contacts.filter(({ pieces }) => pieces.some((piece) => piece.id === id));
  if (hit !== contacts[hitAt] || onward.some(({ kind }) => kind === 'piece')) return null;
  const [coin, pocket] = [placeIn(hit, id), placeIn(onward[onward.length - 1], id)];
  const run = length(coin, pocket);

  const banks = onward.filter((contact) => length(placeIn(contact, id), pocket) > DOUBLE_RUN);
  if (banks.length > (hitAt === 0 ? 1 : 0)) return null;
  if (banks.length === 1) return scored('double', 45, length(placeIn(banks[0], id), pocket) / 750);
  if (hitAt > 0) return hitAt <= 2 && run >= REBOUND_RUN ? scored('rebound', 35, run / 600) : null;
  const thinness = thinnessOf(start, placeIn(hit, STRIKER), coin);
  return run >= LONG_CUT.run && thinness >= LONG_CUT.thinness ? scored('thinCut', 25, (run * thinness) / 580) : null;
}

function isSlam({ before, action, outcome }: Step, visitStart: Match): boolean {
  const team = teamOf(action.seat);
  return (
    outcome.verdict === 'board_won' &&
    ownsColours(before.setup.rules) &&
    coinsDown(visitStart)[team] === 0 &&
    coinsOf(before.setup)[team] >= SLAM_COINS
  );
}

function judge(step: Step, visitStart: Match): Found | null {
  const { before, action, outcome } = step;
  if (action.type !== 'shot' || outcome.foul || outcome.verdict === 'board_lost') return null;
  if (isSlam(step, visitStart)) return { kind: 'slam', score: 100 };
  // What drops from a full rack is luck.
  if (!before.broken) return null;
  const isOwn = (id: number): boolean =>
    isCoin(id) && (!ownsColours(before.setup.rules) || teamOfCoin(before, id) === teamOf(action.seat));
  const kept = outcome.pocketed.filter((id) => !outcome.returned.some((piece) => piece.id === id));
  const coins = kept.filter(isOwn);
  const hasQueen = kept.includes(QUEEN);
  if (coins.length === 0 && !hasQueen) return null;
  if (hasQueen && outcome.queen === 'covered') return scored('queenAndCover', 70, (coins.length - 1) / 2);

  const side = sideOf(action.seat, before.setup.seats);
  const { contacts } = contactsOn(tableOf(before.setup), before.pieces, side, action);
  const collisions = contacts.filter(({ kind }) => kind === 'piece').length;
  if (coins.length > 1)
    return coins.length === 2 && collisions <= MOST_COLLISIONS ? scored('twoInOne', 50, 1 / (collisions - 1)) : null;
  return cleanPot(contacts, strikerStart(side, action.placement), coins[0] ?? QUEEN);
}

/** `visitStart` is the state in which the shooter came to the board. Without it a slam goes unnoticed. */
export function greatShotOf(step: Step, visitStart = step.before): GreatShot | null {
  const found = judge(step, visitStart);
  return found && { ...found, seq: step.after.seq, seat: step.action.seat };
}

/** The state in which the seat of `steps[index]` came to the board, as far back as `steps` go. */
export function visitStartOf(steps: readonly Step[], index: number): Match {
  let first = index;
  while (first > 0 && steps[first - 1].outcome.shootsAgain && !steps[first - 1].outcome.board) first--;
  return steps[first].before;
}

/** Those of a match, in order. */
export function greatShotsIn(steps: readonly Step[]): GreatShot[] {
  return steps.flatMap((step, index) => greatShotOf(step, visitStartOf(steps, index)) ?? []);
}
