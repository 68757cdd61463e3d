import type { Level, MatchRecord } from '../../../shared-sim/index.ts';
import { storedSignal } from '../../core/storage/store.ts';

/** Only the newest are kept, so that a player who is never online does not fill their storage. */
const MAX_UNSENT_WINS = 20;

/** `computer` is the version that was beaten. The server takes a win that names none as the first one's. */
type ComputerWin = { level: Level; computer?: number; record: MatchRecord };

/** Singles wins against the computer that the server has yet to count, oldest first. */
export const unsentWins = storedSignal<ComputerWin[]>({
  key: 'unsent-wins',
  version: 1,
  revive: (value) => (Array.isArray(value) ? value.filter((win) => win?.level && win.record?.setup) : []),
});

export function keepWin(win: ComputerWin): void {
  unsentWins.value = [...unsentWins.peek(), win].slice(-MAX_UNSENT_WINS);
}

/** Call once the server has counted a win, or has refused it for good. */
export function forgetWin({ record }: ComputerWin): void {
  unsentWins.value = unsentWins.peek().filter((win) => win.record.setup.seed !== record.setup.seed);
}
