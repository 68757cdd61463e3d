import type { Piece, Shot, Side } from '../../shared-sim/types.ts';

export type BoardStyle = 'royal' | 'midnight' | 'emerald';
export type Guide = 'off' | 'short' | 'full';
export type Point = { x: number; y: number };

/** A shot and the position that it is played from: all that the physics needs. */
export type Stroke = { pieces: Piece[]; side: Side; shot: Shot; engine?: number };

/** Something to animate: a shot, if there is one, and then pieces travelling back from the pockets. */
export type Playback = Omit<Stroke, 'shot'> & { shot?: Shot; returned?: Piece[] };

/** Asks for a shot from a side's baseline. */
export type ShotInput = {
  type: 'shot';
  side: Side;
  guide: Guide;
  engine?: number;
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
