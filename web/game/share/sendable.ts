import type { SharedShot } from '../../../common/shot-code.ts';
import {
  colourOfTeam,
  type GreatKind,
  type Match,
  ownsColours,
  type Step,
  sideOf,
  tableOf,
  teamOf,
} from '../../../shared-sim/internal.ts';
import { language } from '../../core/text/messages.ts';

export type Sendable = SharedShot & { hasLink: boolean };

/** A link lets anyone try the position. While its board is in play, that would be a rehearsal of the next shots. */
export function mayTry({ before }: Step, latest: Match): boolean {
  return latest.result !== null || latest.boardNumber > before.boardNumber;
}

/** Null if the step is no shot. */
export function sendableOf({ before, action }: Step, kind: GreatKind | undefined, hasLink: boolean): Sendable | null {
  if (action.type !== 'shot') return null;
  const { setup, pieces } = before;
  const stroke = { table: tableOf(setup), pieces, side: sideOf(action.seat, setup.seats), shot: action };
  const own = ownsColours(setup.rules) ? colourOfTeam(before, teamOf(action.seat)) : 'any';
  return { stroke, own, kind: kind ?? null, language: language(), hasLink };
}
