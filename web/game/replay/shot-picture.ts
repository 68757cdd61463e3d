import { createPen } from '../../../common/board/art/pen.ts';
import { Renderer } from '../../../common/board/renderer.ts';
import type { Stroke } from '../../../common/board/scene.ts';
import { STRIKER, strikerStart } from '../../../shared-sim/internal.ts';
import { pathsOf } from '../../board/scene/guide.ts';
import { preferences } from '../../core/storage/preferences.ts';
import { shellText } from '../../core/text/shell.ts';
import { downloadFile } from '../../core/ui/download.ts';

// In pixels.
const BOARD = 1000;
const MARGIN = 40;
const CAPTION = 90;

/** A shot from the shooter's side: the pieces where they stood, and the path of each that moved. */
function paintShot(stroke: Stroke, caption: string): HTMLCanvasElement {
  const { table, pieces, side, shot } = stroke;
  const layers = [createPen(1).canvas, createPen(1).canvas] as const;
  const renderer = new Renderer(...layers);
  renderer.prepare(table, preferences.style.peek(), BOARD);
  const striker = { id: STRIKER, ...strikerStart(side, shot.placement) };
  renderer.draw({ figures: [...pieces, striker], paths: pathsOf(stroke) }, side);

  const pen = createPen(BOARD + 2 * MARGIN, BOARD + MARGIN + CAPTION);
  pen.fillStyle = '#1a120d';
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  for (const layer of layers) pen.drawImage(layer, MARGIN, MARGIN);
  const baseline = MARGIN + BOARD + CAPTION * 0.62;
  pen.fillStyle = '#f7ecd9';
  pen.font = '600 34px system-ui, sans-serif';
  pen.direction = shellText.direction as CanvasDirection;
  pen.textAlign = 'left';
  pen.fillText(caption, MARGIN, baseline, BOARD * 0.66);
  pen.fillStyle = '#f2c572';
  pen.textAlign = 'right';
  pen.fillText(shellText.appName, MARGIN + BOARD, baseline, BOARD * 0.3);
  return pen.canvas;
}

/** Through the share sheet where one takes files, and otherwise as a download. */
export async function shareShot(stroke: Stroke, caption: string): Promise<void> {
  const blob = await new Promise<Blob | null>((resolve) =>
    paintShot(stroke, caption).toBlob(resolve, 'image/jpeg', 0.9),
  );
  if (!blob) return;
  const file = new File([blob], 'carrom-shot.jpg', { type: blob.type });
  if (!navigator.canShare?.({ files: [file] })) return downloadFile(file);
  // Closing the sheet is a failure too, and needs no remark.
  await navigator.share({ files: [file] }).catch((error) => error.name === 'AbortError' || downloadFile(file));
}
