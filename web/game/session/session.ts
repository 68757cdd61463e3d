import type { ReadonlySignal } from '@preact/signals';
import type { Action, Shot } from '../../../shared-sim/index.ts';
import type { Guide } from '../../core/storage/preferences.ts';
import type { Timeline } from './timeline.ts';

export type SeatInfo = {
  name: string;
  /** Left out where it means nothing, as on one device. */
  presence?: 'here' | 'away';
  /** A word beside the name, such as the computer's level. */
  badge?: string;
};

/** A shot being lined up. Power 0 means that the striker is only being placed. */
export type Aim = Shot & { seat: number };

export type Clock = {
  seat: number;
  /** When the time runs out, on the `performance.now()` scale, so that a wrong wall clock changes nothing. */
  deadline: number;
  /** The whole allowance, in milliseconds. */
  duration: number;
};

type Revision = { available: ReadonlySignal<boolean>; run(): void };

/** A match being played, on this device or through the server. The screen cannot tell which. */
export interface Session {
  /** The latest state, and the steps towards it that the screen has yet to show. */
  readonly timeline: Timeline;
  /** By seat. */
  readonly seats: ReadonlySignal<readonly SeatInfo[]>;
  /** The seats this device may act for now. With exactly one, that player is addressed as "you". */
  readonly controlled: ReadonlySignal<readonly number[]>;
  /** Whose baseline is nearest. With several seats controlled, the screen may turn to each shooter instead. */
  readonly viewpoint: ReadonlySignal<number>;
  /** The longest aim guide allowed. */
  readonly longestGuide: ReadonlySignal<Guide>;
  /** Another player's or the computer's aim. It may move in jumps: the screen smooths it. */
  readonly aim: ReadonlySignal<Aim | null>;
  /** True while the match takes no action from anyone, such as before the teams are confirmed. */
  readonly locked?: ReadonlySignal<boolean>;
  /** A shot to have lined up already whenever the match is at this seq. */
  readonly suggested?: { seq: number; shot: Shot };
  readonly clock?: ReadonlySignal<Clock | null>;
  /** How many of this device's actions the server has yet to acknowledge. */
  readonly unconfirmed?: ReadonlySignal<number>;

  /** Takes an action in the latest state, and pushes its step onto the timeline before returning. */
  act(action: Action): void;
  /** Hears every change of this device's aim. Limiting the rate is up to the session. */
  shareAim?(aim: Aim): void;
  /** Present where a move can be taken back. */
  readonly undo?: Revision;
  /** Brings back what was last undone, until something else is played. */
  readonly redo?: Revision;
}
