import { stillOf } from '../../../common/board/still.ts';
import { potsOf, type SharedShot } from '../../../common/shot-code.ts';
import { Animation } from '../../board/scene/animation.ts';
import { shotText } from '../../core/text/shots.ts';
import { createEasel, type Easel } from './easel.ts';

/** Every chat app plays baseline H.264 in an MP4. Many would send a WebM as a document, so a picture is better than that. */
const CODEC = 'avc1.42e01f';
const BITRATE = 1_500_000;
const FRAMES_A_SECOND = 30;
/** In seconds, at the end, so that a clip which loops can be followed. */
const HOLD = 0.6;

async function record({ canvas, draw }: Easel, { stroke }: SharedShot, signal: AbortSignal): Promise<File> {
  const { width, height } = canvas;
  const { supported } = await VideoEncoder.isConfigSupported({ codec: CODEC, width, height, bitrate: BITRATE });
  if (!supported) throw new Error('This browser cannot encode H.264.');
  const { BufferTarget, CanvasSource, Mp4OutputFormat, Output } = await import('./mp4.ts');
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: 'in-memory' }), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec: 'avc', fullCodecString: CODEC, bitrate: BITRATE });
  output.addVideoTrack(source, { frameRate: FRAMES_A_SECOND });
  const animation = new Animation({ ...stroke, leadIn: true });
  try {
    await output.start();
    for (let frame = 0; frame < (animation.duration + HOLD) * FRAMES_A_SECOND; frame++) {
      signal.throwIfAborted();
      const time = frame / FRAMES_A_SECOND;
      draw(animation.sceneAt(Math.min(time, animation.duration)));
      await source.add(time, 1 / FRAMES_A_SECOND);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new File([output.target.buffer as ArrayBuffer], 'carrom-shot.mp4', { type: 'video/mp4' });
}

async function photograph({ canvas, draw }: Easel, { stroke, own }: SharedShot): Promise<File> {
  draw(stillOf(stroke, potsOf(stroke, own).pots));
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, 'image/jpeg', 0.92));
  return new File([picture ?? ''], 'carrom-shot.jpg', { type: 'image/jpeg' });
}

/** A video of the shot, or a picture if for any reason this browser cannot make one. */
export function makeClip(shot: SharedShot, signal: AbortSignal): Promise<File> {
  const easel = createEasel(shot.stroke, shot.kind ? shotText.kinds[shot.kind].name : '');
  return record(easel, shot, signal).catch(() => photograph(easel, shot));
}
