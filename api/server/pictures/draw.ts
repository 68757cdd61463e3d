// The picture that a chat app shows for a link, or a mail for a turn. It has no words, so it needs no fonts and names nobody.
import { type Canvas, createCanvas } from '@napi-rs/canvas';
import { blend, createCanvasesWith, createPen, type Pen } from '../../../common/board/art/pen.ts';
import { Renderer } from '../../../common/board/renderer.ts';
import { TABLES, type TableName } from '../../../shared-sim/internal.ts';
import { SHAPES, type Subject } from './picture.ts';

createCanvasesWith(() => createCanvas(1, 1) as unknown as HTMLCanvasElement);

/** All that is the same in every picture of one table and shape. `corner` is where the board goes. */
type Easel = { renderer: Renderer; page: Pen; corner: [number, number]; empty: ImageData; pieces: HTMLCanvasElement };

const easels = new Map<string, Easel>();

function paintRoom(pen: Pen): void {
  const { width, height } = pen.canvas;
  const [x, y] = [width / 2, height / 2];
  pen.fillStyle = blend(pen.createRadialGradient(x, y, y, x, y, x * 1.15), '#4d3322', '#1a120d');
  pen.fillRect(0, 0, width, height);
}

function setUp(table: TableName, shape: keyof typeof SHAPES): Easel {
  const { width, height, board } = SHAPES[shape];
  const [page, surface, pieces] = [createPen(width, height), createPen(1).canvas, createPen(1).canvas];
  // Some chat apps crop to the middle square, which holds all of the board.
  const corner: Easel['corner'] = [(width - board) / 2, (height - board) / 2];
  const renderer = new Renderer(surface, pieces);
  renderer.prepare(TABLES[table], 'royal', board);
  paintRoom(page);
  page.drawImage(surface, ...corner);
  return { renderer, page, corner, pieces, empty: page.getImageData(0, 0, width, height) };
}

export function drawPicture({ table, scene, view, shape = 'wide' }: Subject): Buffer {
  const easel = easels.get(`${table} ${shape}`) ?? setUp(table, shape);
  easels.set(`${table} ${shape}`, easel);
  const { renderer, page, corner, empty, pieces } = easel;
  renderer.draw(scene, view);
  page.putImageData(empty, 0, 0);
  page.drawImage(pieces, ...corner);
  return (page.canvas as unknown as Canvas).encodeSync('jpeg', SHAPES[shape].quality);
}
