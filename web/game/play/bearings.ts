import { angleOf, distance } from '../../../common/board/geometry.ts';
import { type Piece, type Side, strikerStart, type Table, turned, UNIT } from '../../../shared-sim/internal.ts';

/** Where a piece is, as the shooter would say it. Lengths are whole units. */
type Bearing = {
  id: number;
  /** The shot angle that points at its centre. */
  angle: number;
  range: number;
  /** The pocket nearest to it. */
  pocket: { far: boolean; left: boolean; range: number };
};

/** Every piece's bearing from the striker, from left to right. */
export function bearingsOf({ pocketCentre }: Table, pieces: Piece[], side: Side, placement: number): Bearing[] {
  const striker = strikerStart(0, placement);
  return pieces
    .map((piece) => {
      const at = turned(piece, -side);
      const [far, left] = [at.y >= 0, at.x < 0];
      const pocket = { x: left ? -pocketCentre : pocketCentre, y: far ? pocketCentre : -pocketCentre };
      return {
        id: piece.id,
        angle: angleOf({ x: at.x - striker.x, y: at.y - striker.y }),
        range: Math.round(distance(at, striker) / UNIT),
        pocket: { far, left, range: Math.round(distance(at, pocket) / UNIT) },
      };
    })
    .sort((a, b) => a.angle - b.angle);
}

/** A shot angle in degrees, to one decimal place. */
export function degreesOf(angle: number): number {
  return Math.round(angle / 100) / 10;
}
