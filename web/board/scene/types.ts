import type { Point, Stroke } from '../../../common/board/scene.ts';
import type { Piece, Shot, Side, Table } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';

/** Something to animate: a shot, if there is one, and then pieces travelling back from the pockets. */
export type Playback = Omit<Stroke, 'shot'> & {
  shot?: Shot;
  returned?: Piece[];
  /** Shows the striker being drawn back first, for a shot that nobody watched being aimed. */
  leadIn?: boolean;
};

/** Asks for a shot from a side's baseline. */
export type ShotInput = {
  type: 'shot';
  side: Side;
  guide: Guide;
  /** Why the striker may not stand at a placement, or null if it may. By default it may not touch a piece. */
  check?(placement: number): string | null;
};

/** Asks for a spot for a coin, in position steps in the board's frame. */
export type PlaceInput = {
  type: 'place';
  /** A coin of the colour being placed. */
  id: number;
  /** Why the coin may not go there, or null if it may. */
  check(spot: Point): string | null;
};

export type BoardInput = ShotInput | PlaceInput;

/** What the board shows and asks for. */
export type BoardOptions = {
  /** Where a shot that is asked for starts. By default the striker is near the middle, with nothing lined up. */
  firstAim?: Shot;
  /** What the board is drawn from, and its guide simulated on. */
  table: Table;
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
  /** The playback has run out, been skipped by a tap, or been cut short by the tab being hidden. */
  onPlayed?(playback: Playback): void;

  /** Draws the path of every piece that this shot moves. */
  paths?: Stroke | null;
  /** Shows the striker lined up, with its guide: a suggested shot, or another player's aim. It glides to each new value. */
  shownAim?: { side: Side; shot: Shot; guide?: boolean } | null;

  /** What to ask of the player. Without it the board takes no input. */
  input?: BoardInput | null;
  /** Names the question. When it changes the board asks afresh, even if nothing has moved. */
  question?: unknown;
  onShot?(shot: Shot): void;
  onPlace?(spot: Point): void;
};
