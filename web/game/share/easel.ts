import { createPen } from '../../../common/board/art/pen.ts';
import { Renderer } from '../../../common/board/renderer.ts';
import type { Scene, Stroke } from '../../../common/board/scene.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { shellText } from '../../core/text/shell.ts';

// In pixels. Encoders like a width and a height that are multiples of 16.
const BOARD = 608;
const MARGIN = 16;
const CAPTION = 64;

export type Easel = { canvas: HTMLCanvasElement; draw(scene: Scene): void };

/** The board from the shooter's side, over a caption and the app's name. */
export function createEasel({ table, side }: Stroke, caption: string): Easel {
  const layers = [createPen(1).canvas, createPen(1).canvas] as const;
  const renderer = new Renderer(...layers);
  renderer.prepare(table, preferences.style.peek(), BOARD);

  const pen = createPen(BOARD + 2 * MARGIN, BOARD + MARGIN + CAPTION);
  pen.fillStyle = '#1a120d';
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  const baseline = MARGIN + BOARD + CAPTION * 0.64;
  pen.font = '600 28px system-ui, sans-serif';
  pen.direction = shellText.direction as CanvasDirection;
  pen.fillStyle = '#f7ecd9';
  pen.textAlign = 'left';
  pen.fillText(caption, MARGIN, baseline, BOARD * 0.55);
  pen.fillStyle = '#f2c572';
  pen.textAlign = 'right';
  pen.fillText(shellText.appName, MARGIN + BOARD, baseline, BOARD * 0.4);
  return {
    canvas: pen.canvas,
    draw(scene): void {
      renderer.draw(scene, side);
      for (const layer of layers) pen.drawImage(layer, MARGIN, MARGIN);
    },
  };
}
