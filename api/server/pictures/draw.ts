// The picture that a chat app shows for a link. It has no words, so it needs no fonts and names nobody.
import { type Canvas, createCanvas } from '@napi-rs/canvas';
import { blend, createCanvasesWith, createPen, type Pen } from '../../../common/board/art/pen.ts';
import { Renderer } from '../../../common/board/renderer.ts';
import { TABLES, type TableName } from '../../../shared-sim/internal.ts';
import { PICTURE, type Subject } from './picture.ts';

/** Some chat apps crop to the middle square, which holds all of the board. */
const BOARD = PICTURE.height - 24;
const [LEFT, TOP] = [(PICTURE.width - BOARD) / 2, (PICTURE.height - BOARD) / 2];
const QUALITY = 85;

createCanvasesWith(() => createCanvas(1, 1) as unknown as HTMLCanvasElement);

/** All that is the same in every picture of one table. */
type Easel = { renderer: Renderer; empty: ImageData; pieces: HTMLCanvasElement };

const easels = new Map<TableName, Easel>();
const page = createPen(PICTURE.width, PICTURE.height);

function paintRoom(pen: Pen): void {
  const [x, y] = [PICTURE.width / 2, PICTURE.height / 2];
  pen.fillStyle = blend(pen.createRadialGradient(x, y, y, x, y, x * 1.15), '#4d3322', '#1a120d');
  pen.fillRect(0, 0, PICTURE.width, PICTURE.height);
}

function setUp(table: TableName): Easel {
  const [surface, pieces] = [createPen(1).canvas, createPen(1).canvas];
  const renderer = new Renderer(surface, pieces);
  renderer.prepare(TABLES[table], 'royal', BOARD);
  paintRoom(page);
  page.drawImage(surface, LEFT, TOP);
  return { renderer, pieces, empty: page.getImageData(0, 0, PICTURE.width, PICTURE.height) };
}

export function drawPicture({ table, scene, view }: Subject): Buffer {
  const easel = easels.get(table) ?? setUp(table);
  easels.set(table, easel);
  easel.renderer.draw(scene, view);
  page.putImageData(easel.empty, 0, 0);
  page.drawImage(easel.pieces, LEFT, TOP);
  return (page.canvas as unknown as Canvas).encodeSync('jpeg', QUALITY);
}
