// What this device keeps for its player, and what becomes of it when the server no longer answers to them.
import { fieldsOf } from '../core/storage/revive.ts';
import {
  keysUnder,
  load,
  remove,
  removeAll,
  type StoredFormat,
  save,
  saveAll,
  THIS_TAB,
} from '../core/storage/store.ts';

/** Whatever is saved under a key that starts with this belongs to the player, and goes when they do. */
export const PLAYER_DATA = 'player:';

const SET_ASIDE = 'set-aside:';

const formatOf = (playerId: string): StoredFormat<Record<string, unknown>> => ({
  key: SET_ASIDE + playerId,
  version: 1,
  revive: fieldsOf,
});

/** The tab's own goes too, such as what they typed before they gave a name. Returns what it removed. */
export const clearPlayerData = (): Record<string, unknown> => removeAll([PLAYER_DATA, 'daily', THIS_TAB]);

/** Keeps a player's data out of sight and unsent, until the server knows them again. */
export const setAside = (playerId: string, data: Record<string, unknown>): void => save(formatOf(playerId), data);

export const playersSetAside = (): string[] => keysUnder(SET_ASIDE).map((key) => key.slice(SET_ASIDE.length));

export const dropSetAside = (playerId: string): void => remove(formatOf(playerId).key);

export function bringBack(playerId: string): void {
  const data = load(formatOf(playerId));
  // First, to make room.
  dropSetAside(playerId);
  saveAll(data);
}
