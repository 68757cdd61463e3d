import type { Piece, Shot, Side, Table } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';

export type Point = { x: number; y: number };

/** A shot and the position that it is played from: all that the physics needs. */
export type Stroke = { table: Table; pieces: Piece[]; side: Side; shot: Shot };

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

export type Path = { id: number; points: Point[] };

export type GuideLines = {
  /** The striker's way to its first piece, by one cushion at most. */
  striker: Point[];
  /** The piece that it meets there, if any, as far as that piece's own first contact. */
  coin: Path | null;
  /** Whether that piece's line ends in a pocket. */
  pots: boolean;
};

/** A piece as it is drawn: shrinking as it sinks, larger while it is carried, and turned by so many radians in this shot. */
export type Figure = Piece & { scale?: number; opacity?: number; turn?: number };

/** A ring spreading from a pocket or a landing; its age runs from 0 to 1. A pocket that was missed closes instead. */
export type Ripple = Point & { age: number; missed?: boolean };

/** What a slow finger is adjusting finely, if anything. */
export type Fine = 'angle' | 'placement' | null;

/** The striker on a baseline. */
export type Cue = {
  side: Side;
  shot: Shot;
  state: 'mine' | 'blocked' | 'theirs';
  guide?: GuideLines | null;
  fine?: Fine;
};

/** A glass at `at`, which enlarges the striker's ghost touching a coin, and as much of the coin's way as the guide shows. */
export type Loupe = { at: Point; ghost: Point; coin: Point; onward: Point[] | null };

/** Everything in one frame. Points are position steps in the board's frame. */
export type Scene = {
  figures: Figure[];
  ripples?: Ripple[];
  paths?: Path[];
  cue?: Cue;
  loupe?: Loupe | null;
  /** A coin in hand, over the ring that it must go in. */
  placing?: Piece & { blocked: boolean };
};
