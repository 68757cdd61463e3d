import { type Piece, STANDARD, type Table } from '../../shared-sim/internal.ts';
import { pieceAt } from './geometry.ts';

const SPACING = 31.4;

/** Six coins with the ids from `idOf`, evenly round a circle. */
function ring(radius: number, startDegrees: number, idOf: (index: number) => number): Piece[] {
  return Array.from({ length: 6 }, (_, index) => {
    const angle = ((startDegrees + 60 * index) * Math.PI) / 180;
    return pieceAt(idOf(index), radius * Math.cos(angle), radius * Math.sin(angle));
  });
}

/** A rack to look at. It is not the rules' own, which would bring the whole core into the first script. */
export const SHOWPIECE: { table: Table; pieces: Piece[] } = {
  table: STANDARD,
  pieces: [
    pieceAt(0, 0, 0),
    ...ring(SPACING, 30, (index) => (index % 2 ? 16 : 7) + (index >> 1)),
    ...ring(2 * SPACING, 30, (index) => 1 + index),
    ...ring(Math.sqrt(3) * SPACING, 0, (index) => 10 + index),
  ],
};
