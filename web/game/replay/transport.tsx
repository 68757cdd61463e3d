import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Step } from '../../../shared-sim/index.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { IconButton } from '../../core/ui/button.tsx';
import type { Cursor } from './cursor.ts';
import { Scrubber } from './scrubber.tsx';

const FRACTIONS: Record<number, string> = { 0.25: '¼', 0.5: '½' };

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** ← and → step through the match from anywhere that does not use them itself. */
function useArrowKeys(cursor: Cursor): void {
  useEffect(() => {
    const onKey = ({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (altKey || ctrlKey || metaKey || (target as Element).closest('input, select, textarea, dialog')) return;
      if (key === 'ArrowLeft') cursor.seek(cursor.shot.peek() - 1);
      if (key === 'ArrowRight') cursor.watch(cursor.shot.peek() + 1);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [cursor]);
}

type TransportProps = { cursor: Cursor; steps: Step[]; speed: number; onSpeed(speed: number): void };

export function Transport({ cursor, steps, speed, onSpeed }: TransportProps): VNode {
  useArrowKeys(cursor);
  const shot = cursor.shot.value;
  const isPlaying = cursor.playing.value;
  return (
    <section class="transport" dir="ltr" aria-label={text.controls}>
      <Scrubber steps={steps} shot={shot} onSeek={(to) => cursor.seek(to)} />
      <div class="transport-buttons">
        <IconButton icon="again" label={text.again} disabled={shot === 0} onClick={() => cursor.watch(shot)} />
        <IconButton icon="previous" label={text.previous} onClick={() => cursor.seek(shot - 1)} />
        <IconButton
          class="transport-play"
          variant="primary"
          icon={isPlaying ? 'pause' : 'play'}
          label={isPlaying ? text.pause : text.play}
          disabled={steps.length === 0}
          onClick={() => cursor.togglePlaying()}
        />
        <IconButton icon="next" label={text.next} onClick={() => cursor.watch(shot + 1)} />
        <select aria-label={text.speed} value={speed} onChange={(event) => onSpeed(Number(event.currentTarget.value))}>
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {FRACTIONS[option] ?? option}×
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}
