import { keysUnder, load, onChangedElsewhere, remove, save } from '../../core/storage/store.ts';
import { formatOf, isGame, loadGame, type Mode, type SavedGame } from './saved-game.ts';

/** How many games each mode keeps besides its latest. A finished one never takes the place of an unfinished one. */
export const EARLIER_KEPT = { finished: 5, unfinished: 30 };

const lastPlayedFirst = (one: SavedGame, other: SavedGame): number => other.playedAt - one.playedAt;

function earlierGames(mode: Mode): SavedGame[] {
  const prefix = formatOf(mode, '').key;
  const slots = keysUnder(prefix).map((key) => load(formatOf(mode, key.slice(prefix.length))));
  return slots.filter(isGame).sort(lastPlayedFirst);
}

export function saveGame(mode: Mode, game: SavedGame): void {
  const latest = loadGame(mode);
  const isLatest = latest === null || (isGame(latest) && latest.id === game.id);
  save(isLatest ? formatOf(mode) : formatOf(mode, game.id), game);
}

/** Makes a new game the latest. The one before it is kept if anything was played in it. */
export function addGame(mode: Mode, game: SavedGame): void {
  const before = loadGame(mode);
  if (isGame(before) && before.record.actions.length > 0) {
    const most = EARLIER_KEPT[before.closed ? 'finished' : 'unfinished'];
    const alike = earlierGames(mode).filter(({ closed }) => closed === before.closed);
    for (const { id } of alike.slice(most - 1)) remove(formatOf(mode, id).key);
    save(formatOf(mode, before.id), before);
  }
  save(formatOf(mode), game);
}

/** Those in which anything was played, the last played first. */
export function recentGames(mode: Mode): SavedGame[] {
  const slots = [loadGame(mode), ...earlierGames(mode)];
  return slots
    .filter(isGame)
    .filter(({ record }) => record.actions.length > 0)
    .sort(lastPlayedFirst);
}

export const onGameSavedElsewhere = (mode: Mode, listener: () => void): (() => void) =>
  onChangedElsewhere(formatOf(mode).key, listener);
