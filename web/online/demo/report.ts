import { effect } from '@preact/signals';
import { hashMatch } from '../../../shared-sim/index.ts';
import type { OnlineSession } from '../match/online-session.ts';

/** What one of the demo's phones tells the page around it. */
export type Report = {
  /** A browser's extensions post messages between frames too. */
  type: 'demo-report';
  matchId: string;
  /** The seq that the phone has heard from the server. */
  confirmed: number;
  /** Whether the next move is this phone's. */
  hasTurn: boolean;
  /** By seq, of states that the phone has simulated itself. */
  hashes: Record<number, string>;
};

/** Runs in a phone. Returns the way to stop. */
export function reportHashes({ id, view, timeline, controlled }: OnlineSession): () => void {
  return effect(() => {
    const hashes = Object.fromEntries(timeline.queue.value.map(({ after }) => [after.seq, hashMatch(after)]));
    const { turn, result } = timeline.latest.value;
    const hasTurn = !result && controlled.value.includes(turn);
    parent.postMessage(
      { type: 'demo-report', matchId: id, confirmed: view.value.state.seq, hasTurn, hashes } satisfies Report,
      location.origin,
    );
  });
}
