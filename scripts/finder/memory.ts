// What the finder itself has done. With the server's answers, it is all that a screen is judged by.

import { applyAction, type Match, type Shot } from '../../shared-sim/index.ts';
import type { Fact } from './truth.ts';

export type Name = 'Asha' | 'Ben';
export const NAMES: Name[] = ['Asha', 'Ben'];
export const rivalOf = (name: Name): Name => (name === 'Asha' ? 'Ben' : 'Asha');

export type TakenShot = { matchId: string; seq: number; seat: number; shot: Shot };
/** `heldAt` is the match's seq, for a message that is to go with its writer's next shot. */
export type Written = { matchId: string; text: string; heldAt?: number };

export type DeviceMemory = {
  label: string;
  player: Name;
  signal: 'good' | 'slow' | 'none';
  isSignedOut: boolean;
  /** By match: the board as this device last showed it, for as long as it can have heard of no later one. */
  boards: Map<string, Fact>;
  /** Those that are not yet known to have reached the server. */
  shots: TakenShot[];
  messages: Written[];
  /** The matches in which a shot came too late, and its player has yet to put the notice away. */
  refused: Set<string>;
  /** By match: what was typed and not sent. */
  drafts: Map<string, string>;
};

/** What an organiser did to a match's fixture. */
export type Ruling = { how: 'awarded' | 'removed'; winner: Name };

export type Memory = {
  suspended: Name | null;
  /** Who has blocked the other. */
  blocker: Name | null;
  /** By match. */
  rulings: Map<string, Ruling>;
  /** The matches that have been in play during a block, which keeps offers out of sight. */
  blockedIn: Set<string>;
  /** The matches whose result a player has had on a screen. */
  sawResult: Record<Name, Set<string>>;
};

export const shotsIn = ({ shots }: DeviceMemory, matchId: string): TakenShot[] =>
  shots.filter((each) => each.matchId === matchId);

/** Where a match stands for a device with no signal: its last board, and the shots taken on it since. */
export function stateOffline(device: DeviceMemory, matchId: string): Match | undefined {
  let state = device.boards.get(matchId)?.state;
  for (const { seat, shot } of shotsIn(device, matchId)) {
    const played = state && applyAction(state, { type: 'shot', seat, ...shot });
    state = played?.ok ? played.match : undefined;
  }
  return state;
}
