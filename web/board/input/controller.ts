import type { Point, Scene } from '../../../common/board/scene.ts';
import type { Sample } from './trail.ts';

/** A pointer's position on the screen, in CSS pixels and with its time, and on the board, in position steps. */
export type Touch = { screen: Sample; board: Point };

/** One press, from down to up. A move has every position since the last. It ends in one of `release` and `cancel`. */
export type Gesture = { move(touches: Touch[]): void; release(touch: Touch): void; cancel(): void };

export type Command = 'left' | 'right' | 'up' | 'down' | 'anticlockwise' | 'clockwise' | 'confirm' | 'cancel';

/** One thing that the board can ask of a player: a shot, or a spot for a coin. */
export interface Controller {
  /** Where a swipe `mayScroll` the page, only a press on the striker is a shot's. */
  press(touch: Touch, mayScroll?: boolean): Gesture | null;
  command(command: Command, fine: boolean): void;
  /** Why the present choice cannot be played, or null if it can. */
  problem(): string | null;
  /** What it adds to the picture. */
  scene(): Partial<Scene>;
}
