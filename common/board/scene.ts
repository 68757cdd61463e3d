// What can be drawn on a board.
import type { Piece, Shot, Side, Table } from '../../shared-sim/internal.ts';

export type Point = { x: number; y: number };

/** A shot and the position that it is played from: all that the physics needs. */
export type Stroke = { table: Table; pieces: Piece[]; side: Side; shot: Shot };

/** `weight` thickens it, for a picture that will be seen small. */
export type Path = { id: number; points: Point[]; weight?: number };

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
