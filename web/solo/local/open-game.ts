import { COMPUTER } from '../../../shared-sim/internal.ts';
import { describeFailure } from '../../core/text/failure.ts';
import { localText as text } from '../../core/text/local.ts';
import { type Playthrough, playThrough } from '../../game/replay/playthrough.ts';
import { namesOf } from './games.ts';
import type { SavedGame, Slot } from './saved-game.ts';

export type OpenGame = Playthrough & { game: SavedGame; names: string[] };

/** A saved game replayed and ready, or the reason why it cannot be. */
export function openGame(slot: NonNullable<Slot>): OpenGame | string {
  if (typeof slot === 'string') return text.unreadable[slot];
  if (slot.computer && slot.computerVersion > COMPUTER) return text.unreadable.newer;
  const played = playThrough(slot.record);
  if (!played.ok) return describeFailure(played);
  if (played.fault) return describeFailure(played.fault);
  return { ...played, game: slot, names: namesOf(slot) };
}
