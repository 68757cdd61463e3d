import type { Scene } from '../../../common/board/scene.ts';
import type { Side, TableName } from '../../../shared-sim/index.ts';

export type Subject = { table: TableName; scene: Scene; view: Side; shape?: keyof typeof SHAPES };

export type PainterJobs = { drawPicture(subject: Subject): Buffer };

/** In pixels: the shape that chat apps show whole. */
export const PICTURE = { width: 1200, height: 630 };

/** In a mail, which is read on a phone, the board is alone. */
export const SHAPES = {
  wide: { ...PICTURE, board: PICTURE.height - 24, quality: 85 },
  square: { width: 480, height: 480, board: 480, quality: 72 },
};
