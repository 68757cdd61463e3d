// Model players, and what is counted as they play.
import { playable } from '../../../shared-sim/computer/hand.ts';
import { computerSeed, Random } from '../../../shared-sim/computer/random.ts';
import {
  type Action,
  automaticPlacement,
  MAX_POWER,
  type Match,
  QUEEN,
  type Setup,
} from '../../../shared-sim/internal.ts';
import { act, racked } from '../../../shared-sim/match/testing/scenes.ts';
import type { Player } from '../computer/boards.ts';
import { easiestShot } from './easiest-shot.ts';
import type { Hand } from './hands.ts';

export type Game = Omit<Setup, 'seed'>;

/** `eye` is the standard deviation, in degrees, of the aim that the player takes to be right. */
export type Model = { hand: Hand; eye: number; hard?: boolean };

export function playerOf({ hand, eye, hard }: Model): Player {
  return (match): Action => {
    if (match.placing) return automaticPlacement(match);
    const random = new Random(computerSeed(match));
    const { placement, angle, power } = easiestShot(match, random).shot;
    const meant = playable(placement, angle + 1000 * eye * random.bell(), hard ? MAX_POWER : power);
    return { seat: match.turn, type: 'shot', ...hand(meant, random) };
  };
}

/** Every state of a match, from the rack to the result. */
function playMatch(setup: Setup, players: Player[]): Match[] {
  const states = [racked(setup)];
  for (let match = states[0]; !match.result; states.push(match)) match = act(match, players[match.turn](match)).after;
  return states;
}

const seeds = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

/** For each match, how often the turn passed. */
export function handOvers(game: Game, player: Player, matches: number): number[] {
  return seeds(matches).map((seed) => {
    const turns = playMatch({ ...game, seed }, [player, player]).flatMap(({ result, turn }) => (result ? [] : [turn]));
    return turns.filter((turn, i) => i > 0 && turn !== turns[i - 1]).length;
  });
}

/** How many matches the first model wins, given its coins and the other's. They take turns to break. */
export function wins(game: Game, models: [Model, Model], coins: [number, number], matches: number): number {
  return seeds(matches).filter((seed) => {
    const seat = seed % 2;
    const seated = <T>([first, second]: [T, T]): [T, T] => (seat === 0 ? [first, second] : [second, first]);
    return (
      playMatch({ ...game, seed, coins: seated(coins) }, seated(models).map(playerOf)).at(-1)?.result?.winner === seat
    );
  }).length;
}

/** Positions from a model's own matches in which there is an open pot. */
export function openPots(game: Game, model: Model, count: number): Match[] {
  const found: Match[] = [];
  for (let seed = 1; found.length < count; seed++) {
    const states = playMatch({ ...game, seed }, [model, model].map(playerOf));
    found.push(...states.filter((match) => !match.result && easiestShot(match, new Random(seed)).open));
  }
  return found.slice(0, count);
}

/** In how many of the positions a model pockets a coin of its own or the queen, with no foul by the striker. */
export function pots(positions: Match[], model: Model): number {
  const player = playerOf(model);
  return positions.filter((match) => {
    const { own, pocketed, foul } = act(match, player(match)).outcome;
    return foul !== 'striker' && (own > 0 || pocketed.includes(QUEEN));
  }).length;
}
