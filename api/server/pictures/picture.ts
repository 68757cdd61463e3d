import type { Scene } from '../../../common/board/scene.ts';
import type { Side, TableName } from '../../../shared-sim/index.ts';

export type Subject = { table: TableName; scene: Scene; view: Side };

/** In pixels: the shape that chat apps show whole. */
export const PICTURE = { width: 1200, height: 630 };
