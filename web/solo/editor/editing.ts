// What the editor does to a position, with no screen in it.

import { clamp, distance, kindOf, type PieceKind } from '../../../common/board/geometry.ts';
import type { Point } from '../../../common/board/scene.ts';
import type { Piece, Table } from '../../../shared-sim/internal.ts';
import { createMatch, STRIKER, TABLES, UNIT } from '../../../shared-sim/internal.ts';
import { editorText } from '../../core/text/editor.ts';
import { describeFailure } from '../../core/text/failure.ts';
import { gameOn, practiceOn, type SetBoard } from '../../game/setup/set-board.ts';

export type CoinKind = Exclude<PieceKind, 'striker'>;

/** The id that one more piece of a kind would have, if any is left in the box. */
export function spareId(pieces: Piece[], kind: CoinKind): number | undefined {
  const ids = Array.from({ length: STRIKER }, (_, id) => id);
  return ids.find((id) => kindOf(id) === kind && pieces.every((piece) => piece.id !== id));
}

/** The first free spot of a spiral from the middle. */
export function freeSpot(pieces: Piece[], { coinRadius }: Table): Point {
  for (let step = 0; ; step++) {
    const [radius, angle] = [1.2 * coinRadius * Math.sqrt(step), step * 2.4];
    const spot = { x: Math.round(radius * Math.sin(angle)) || 0, y: Math.round(radius * Math.cos(angle)) || 0 };
    if (pieces.every((piece) => distance(piece, spot) > 2 * coinRadius + UNIT)) return spot;
  }
}

/** Puts a piece at a spot, or as near as the cushions allow. With no spot, takes it off. */
export function withPiece(board: SetBoard, id: number, spot: Point | null): SetBoard {
  const { halfBoard, coinRadius } = TABLES[board.table];
  const inside = (value: number): number =>
    clamp(Math.round(value), coinRadius - halfBoard, halfBoard - coinRadius) || 0;
  const others = board.pieces.filter((piece) => piece.id !== id);
  const pieces = spot ? [...others, { id, x: inside(spot.x), y: inside(spot.y) }] : others;
  return { ...board, pieces: pieces.sort((a, b) => a.id - b.id) };
}

/** Why a board cannot be played, and the pieces to blame. */
export type Fault = { message: string; ids: number[] };

const { faults } = editorText;

/** The core decides what is refused. This only finds the pieces to point at, since a player does not know their ids. */
export function practiceFault(board: SetBoard): Fault | null {
  const created = createMatch({ ...practiceOn(board), seed: 0 });
  if (created.ok) return null;
  const { pieces } = board;
  if (pieces.length === 0) return { message: faults.empty, ids: [] };
  const { coinRadius, pocketCentre, pocketRadius } = TABLES[board.table];
  const pocket = { x: pocketCentre, y: pocketCentre };
  const sunk = pieces.find(({ x, y }) => distance({ x: Math.abs(x), y: Math.abs(y) }, pocket) <= pocketRadius);
  if (sunk) return { message: faults.pocket, ids: [sunk.id] };
  const overlapping = pieces.filter((a) =>
    pieces.some((b) => a !== b && distance(a, b) < 2 * coinRadius - UNIT / 1000),
  );
  return {
    message: overlapping.length > 0 ? faults.overlap : describeFailure(created),
    ids: overlapping.map(({ id }) => id),
  };
}

export function gameFault(board: SetBoard): Fault | null {
  const created = createMatch({ ...gameOn(board), seed: 0 });
  return created.ok ? null : (practiceFault(board) ?? { message: faults.oneColour, ids: [] });
}
