import './board.css';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { centre, createPen, type Pen } from '../../common/board/art/pen.ts';
import { paintSprites, type Sprites } from '../../common/board/art/sprites.ts';
import { paintSurface } from '../../common/board/art/surface.ts';
import { lookOf } from '../../common/board/art/themes.ts';
import { kindOf, sizesOf, toView } from '../../common/board/geometry.ts';
import type { Piece, Side, Table } from '../../shared-sim/internal.ts';
import { type BoardStyle, preferences } from '../core/storage/preferences.ts';

type MiniBoardProps = {
  table: Table;
  pieces: Piece[];
  /** The side nearest the viewer; 0 by default. */
  view?: Side;
  /** In CSS pixels; 64 by default. */
  size?: number;
  /** The player's preferred style by default. */
  boardStyle?: BoardStyle;
};

type Kit = { surface: HTMLCanvasElement; sprites: Sprites };

/** Up to this size in CSS pixels a board is a thumbnail: there may be many, and their coins are enlarged to be seen. */
const THUMBNAIL = 128;
const thumbnailKits = new WeakMap<Table, Map<string, Kit>>();

function paintKit(table: Table, style: BoardStyle, pixels: number): Kit {
  const pen = createPen(pixels);
  const look = lookOf(table, style);
  paintSurface(pen, look);
  return { surface: pen.canvas, sprites: paintSprites(look, pixels / (2 * look.extent)) };
}

/** Thumbnails of one table, style and size share their wood, so each costs a copy and its coins. */
function sharedKit(table: Table, style: BoardStyle, pixels: number): Kit {
  const key = `${style} ${pixels}`;
  const kits = thumbnailKits.get(table) ?? new Map<string, Kit>();
  const kit = kits.get(key) ?? paintKit(table, style, pixels);
  thumbnailKits.set(table, kits.set(key, kit));
  return kit;
}

/** A still picture of a position, hidden from screen readers. */
export function MiniBoard({ table, pieces, view = 0, size = 64, boardStyle }: MiniBoardProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const style = boardStyle ?? preferences.style.value;
  const pixels = Math.round(size * Math.max(2, devicePixelRatio));
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d') as Pen;
    const small = size <= THUMBNAIL;
    const { surface, sprites } = small ? sharedKit(table, style, pixels) : paintKit(table, style, pixels);
    pen.canvas.width = pen.canvas.height = pixels;
    pen.drawImage(surface, 0, 0);
    centre(pen, sizesOf(table).extent);
    for (const piece of pieces) {
      const { image, extent } = sprites[kindOf(piece.id)];
      const { x, y } = toView(piece, view);
      const reach = small ? 1.3 * extent : extent;
      pen.drawImage(image, x - reach, y - reach, 2 * reach, 2 * reach);
    }
  }, [table, pieces, view, size, style, pixels]);
  return <canvas ref={canvas} class="mini-board" style={{ '--size': `${size}px` }} aria-hidden="true" tabIndex={-1} />;
}
