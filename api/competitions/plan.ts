// What starting now would commit its entrants to.
import { type Competition, isKnockOut, type Kind } from './competition.ts';
import { sizeOf } from './entries.ts';
import { pairingsOf } from './pairings.ts';
import type { CompetitionPlan } from './schemas.ts';

/** A league of more rounds is better played in groups. */
const LONG_LEAGUE_ROUNDS = 10;

function lengthOf(kind: Kind, size: number): Omit<CompetitionPlan, 'inGroups'> {
  const ids = Array.from({ length: size }, (_, seed) => String(seed));
  const pairings = pairingsOf(kind, ids);
  const certain = new Map(ids.map((id) => [id, 0]));
  const knockOutRounds = new Set<number>();
  for (const pairing of pairings) {
    if (isKnockOut({ kind }, pairing)) knockOutRounds.add(pairing.round);
    else for (const id of pairing.players as string[]) certain.set(id, Number(certain.get(id)) + 1);
  }
  return {
    rounds: pairings[pairings.length - 1].round,
    fixtures: pairings.length,
    fewestMatches: Math.max(1, Math.min(...certain.values())),
    mostMatches: Math.max(...certain.values()) + knockOutRounds.size,
  };
}

export function planOf(competition: Competition): CompetitionPlan | null {
  const { kind, status } = competition;
  const size = Math.floor(sizeOf(competition));
  if (status !== 'open' || size < 2) return null;
  const length = lengthOf(kind, size);
  const isLong = kind === 'league' && length.rounds > LONG_LEAGUE_ROUNDS;
  return { ...length, inGroups: isLong ? lengthOf('groups', size) : null };
}
