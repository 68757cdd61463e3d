import type { Colour, Match, Team } from '../../../shared-sim/internal.ts';
import { coinsOf, colourOf, colourOfTeam, missingCoins, ownsColours, teamOf } from '../../../shared-sim/internal.ts';

/** One team's line on the scoreboard. */
export type TeamScore = {
  team: Team;
  seats: number[];
  /** Null where nobody owns a colour. */
  colour: Colour | null;
  /** The coins that it has down, by colour. */
  down: Colour[];
  /** The coins that it is racked. */
  racked: number;
  /** How many more than that the other team must pocket: above 0 for a head start. */
  lead: number;
  owes: number;
  /** The number that decides the match, or this board of it. */
  score: { value: number; unit: 'coins' | 'boards' | 'points' | 'shots' };
  /** The larger count that the score feeds, if there is one. */
  won: { value: number; unit: 'boards' | 'games' } | null;
};

export function colourPlayedBy(match: Match, team: Team): Colour | null {
  return ownsColours(match.setup.rules) ? colourOfTeam(match, team) : null;
}

export function coinColour(id: number): Colour {
  return colourOf(id) === 'white' ? 'white' : 'black';
}

function coinsDown(match: Match, team: Team): TeamScore['down'] {
  if (match.setup.rules === 'freestyle') return match.held[team].map(coinColour);
  const colour = colourPlayedBy(match, team);
  if (colour) return missingCoins(match, colour).map(coinColour);
  // Alone on a set board, what was never there has not been pocketed.
  const wasThere = (id: number): boolean => match.setup.position?.pieces.some((piece) => piece.id === id) ?? true;
  return [...missingCoins(match, 'white'), ...missingCoins(match, 'black')].filter(wasThere).map(coinColour);
}

function scoreOf(match: Match, team: Team, down: number): Pick<TeamScore, 'score' | 'won'> {
  const { rules, format } = match.setup;
  const points = { value: match.points[team], unit: 'points' } as const;
  const boards = { value: match.boards[team], unit: 'boards' } as const;
  if (rules === 'practice') return { score: { ...points, unit: 'shots' }, won: null };
  if (rules === 'freestyle') return { score: points, won: format === 'one-board' ? null : boards };
  if (format === 'one-board') return { score: { value: down, unit: 'coins' }, won: null };
  if (format === 'best-of-three') return { score: boards, won: null };
  return { score: points, won: format === 'three-games' ? { value: match.games[team], unit: 'games' } : null };
}

export function teamScoreOf(match: Match, team: Team): TeamScore {
  const down = coinsDown(match, team);
  const coins = coinsOf(match.setup);
  return {
    team,
    seats: [team, team + 2].filter((seat) => seat < match.setup.seats),
    colour: colourPlayedBy(match, team),
    down,
    racked: coins[team],
    lead: match.setup.seats === 1 ? 0 : coins[1 - team] - coins[team],
    owes: match.dues[team],
    ...scoreOf(match, team, down.length),
  };
}

/** The teams in the order they are shown: the viewer's first. */
export function teamScores(match: Match, viewpoint: number): TeamScore[] {
  const seats = match.setup.seats === 1 ? [0] : [viewpoint, viewpoint + 1];
  return seats.map((seat) => teamScoreOf(match, teamOf(seat)));
}
