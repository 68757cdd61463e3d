import { batch, signal } from '@preact/signals';
import type { Step } from '../../../shared-sim/index.ts';
import type { Playback } from '../../board/scene/types.ts';
import { playbackOf } from '../play/playback.ts';

/** Where a replay is, and whether it is moving. */
export class Cursor {
  /** The shot that is moving or has just been played, from 1. At 0 nothing has been played. */
  readonly shot = signal(0);
  /** That shot's animation, until it ends. */
  readonly playback = signal<Playback | null>(null);
  /** Whether each shot is followed by the next. */
  readonly playing = signal(false);
  /** Whether the animation is held where it is. */
  readonly paused = signal(false);

  #steps: Step[];

  constructor(steps: Step[]) {
    this.#steps = steps;
  }

  /** Takes a record that has changed. With `follow`, a viewer at its old end goes on to watch what is new. */
  setSteps(steps: Step[], follow = false): void {
    const shot = this.shot.peek();
    const wasAtEnd = shot === this.#steps.length;
    this.#steps = steps;
    if (shot > steps.length) this.seek(shot);
    else if (follow && wasAtEnd && shot < steps.length && !this.paused.peek()) this.playing.value = true;
  }

  /** Goes to where a shot left the board, at once. */
  seek(shot: number): void {
    batch(() => {
      this.shot.value = Math.min(Math.max(Math.trunc(shot) || 0, 0), this.#steps.length);
      this.playback.value = null;
      this.playing.value = false;
      this.paused.value = false;
    });
  }

  /** Plays one shot, and the rest after it if `andOn`. Past the last shot it just stops there. */
  watch(shot: number, andOn = false): void {
    batch(() => {
      this.seek(shot);
      const step = this.#steps[shot - 1];
      if (!step) return;
      this.playback.value = { ...playbackOf(step), leadIn: true };
      this.playing.value = andOn;
    });
  }

  togglePlaying(): void {
    const shot = this.shot.peek();
    if (!this.playing.peek() && !this.playback.peek()) {
      this.watch(shot < this.#steps.length ? shot + 1 : 1, true);
      return;
    }
    batch(() => {
      this.playing.value = !this.playing.peek();
      this.paused.value = !this.playing.peek();
    });
  }

  /** The board has shown the whole of the current shot. */
  played(): void {
    batch(() => {
      this.playback.value = null;
      if (this.shot.peek() >= this.#steps.length) this.playing.value = false;
    });
  }
}
