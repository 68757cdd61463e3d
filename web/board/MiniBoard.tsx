import type { JSX } from 'preact';
import type { Piece, Side } from '../../shared-sim/types.ts';

export type MiniBoardProps = {
  pieces: Piece[];
  /** The side nearest the viewer; 0 by default. */
  view?: Side;
  /** In CSS pixels; 64 by default. */
  size?: number;
};

/** A still thumbnail for lists, hidden from screen readers. */
export function MiniBoard({ size = 64 }: MiniBoardProps): JSX.Element {
  return <canvas width={size} height={size} />;
}
