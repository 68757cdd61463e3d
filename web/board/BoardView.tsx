import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Piece, Shot, Side } from '../../shared-sim/types.ts';
import type { BoardInput, Playback, Point, Stroke } from './types.ts';

export type BoardViewProps = {
  /** The accessible name. */
  label: string;
  /** What stands on the board while there is no playback. */
  pieces: Piece[];
  /** The side nearest the viewer; 0 by default. The board turns when it changes. */
  view?: Side;

  /**
   * Plays once from its start whenever a different object is given, so keep it stable between renders.
   * Its last frame stays up until it is taken away; taking it away early is how to skip.
   */
  playback?: Playback | null;
  /** 1 by default. */
  speed?: number;
  paused?: boolean;
  /** No sound or vibration, whatever the preferences say. */
  silent?: boolean;
  /** The playback has run out, been skipped by a tap, or been cut short by the tab being hidden. */
  onPlayed?(playback: Playback): void;

  /** Draws the path of every piece that this shot moves. */
  paths?: Stroke | null;
  /** Shows the striker lined up, with its guide: a suggested shot, or another player's aim. It glides to each new value. */
  shownAim?: { side: Side; shot: Shot; guide?: boolean } | null;

  /** What to ask of the player. Without it the board takes no input. */
  input?: BoardInput | null;
  /** The shot being lined up, for controls outside the board to read and write. */
  aim?: Signal<Shot>;
  /** Likewise the spot for a coin being placed. */
  spot?: Signal<Point>;
  onShot?(shot: Shot): void;
  onPlace?(spot: Point): void;
};

/** The board as a component: a square as wide as its parent, in the style and with the sound that the player prefers. */
export function BoardView({ label }: BoardViewProps): JSX.Element {
  return <canvas aria-label={label} />;
}
