import { effect, type Signal } from '@preact/signals';
import { type Action, computerSeed, type Level, type Match } from '../../../shared-sim/internal.ts';
import type { Aim } from './session.ts';
import type { Timeline } from './timeline.ts';

/** How long each part of the computer's turn stays in view, in milliseconds. */
const PAUSES = { look: 250, place: 400, aim: 550 };

export type ComputerPlayer = {
  level: Level;
  version: number;
  seats: number[];
  choose(match: Match, level: Level, seed: number, version: number): Promise<Action>;
  wait(milliseconds: number): Promise<void>;
};

type Stage = { timeline: Timeline; aim: Signal<Aim | null>; act(action: Action): void };

/** Plays the computer's seats until the returned function is called. It thinks while the last shot is still moving. */
export function seatComputer(
  { level, version, seats, choose, wait }: ComputerPlayer,
  { timeline, aim, act }: Stage,
): () => void {
  async function perform(choice: Promise<Action>, isCurrent: () => boolean): Promise<void> {
    const [action] = await Promise.all([choice, wait(PAUSES.look)]);
    if (action.type === 'shot') {
      const { seat, placement, angle, power } = action;
      const poses: [Aim, number][] = [
        [{ seat, placement, angle, power: 0 }, PAUSES.place],
        [{ seat, placement, angle, power: Math.max(power, 1) }, PAUSES.aim],
      ];
      for (const [pose, pause] of poses) {
        if (!isCurrent()) return;
        aim.value = pose;
        await wait(pause);
      }
    }
    if (isCurrent()) act(action);
  }

  let thought: { match: Match; choice: Promise<Action> } | undefined;
  return effect(() => {
    const match = timeline.latest.value;
    if (match.result || !seats.includes(match.turn)) return undefined;
    // The server counts a win only if every action is exactly this choice.
    if (thought?.match !== match) thought = { match, choice: choose(match, level, computerSeed(match), version) };
    if (!timeline.settled.value) return undefined;

    let current = true;
    perform(thought.choice, () => current);
    return () => {
      current = false;
      aim.value = null;
    };
  });
}
