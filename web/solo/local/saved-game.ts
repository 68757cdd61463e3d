import { useLocation } from 'preact-iso/router';
import type { Level, MatchRecord, Piece } from '../../../shared-sim/index.ts';
import { GUIDES, type Guide } from '../../core/storage/preferences.ts';
import { countOf, fieldsOf, oneOf } from '../../core/storage/revive.ts';
import { keysUnder, load, onChangedElsewhere, remove, type StoredFormat, save } from '../../core/storage/store.ts';
import { LEVELS } from './progress.ts';

/** Each way to play on this device keeps its recent games, and has its screens under `/MODE`. */
export const MODES = ['computer', 'pass', 'practice'] as const;
export type Mode = (typeof MODES)[number];

export type SavedGame = {
  /** It starts with the time at which the game began. */
  id: string;
  record: MatchRecord;
  /** By seat, as typed. An empty or missing one gets a default. */
  names: string[];
  /** Set when the computer plays every seat but 0. */
  computer: { level: Level; adaptive: boolean } | null;
  /** A game is played to its end by the computer that began it, or the server could not check the win. */
  computerVersion: number;
  /** The longest allowed. */
  guide: Guide;
  /** Where the record ends, so that Home can draw it without the physics. */
  pieces: Piece[];
  /** It has a result, so the next visit starts a new game. */
  closed: boolean;
  /** When it was last played. */
  playedAt: number;
};

/** `newer` and `damaged` stay in storage until the player chooses to replace them. */
export type Slot = SavedGame | null | 'newer' | 'damaged';

const VERSION = 1;
/** How many games each mode keeps besides its latest. A finished one never takes the place of an unfinished one. */
export const EARLIER_KEPT = { finished: 5, unfinished: 30 };

const isPiece = (value: unknown): value is Piece =>
  ['id', 'x', 'y'].every((field) => Number.isInteger(fieldsOf(value)[field]));

/** The record is checked later, by replaying it. */
function revive(value: unknown, version: number): Slot {
  if (value === undefined || value === null) return null;
  if (version > VERSION) return 'newer';
  const { id, record, names, computer, pieces, closed } = fieldsOf(value);
  const level = oneOf(LEVELS, fieldsOf(computer).level);
  const computerVersion = countOf(fieldsOf(value).computerVersion);
  const guide = oneOf(GUIDES, fieldsOf(value).guide);
  const { setup, actions } = fieldsOf(record);
  const isRecord = oneOf([1, 2, 4], fieldsOf(setup).seats) && Array.isArray(actions) && actions.every(Boolean);
  if (typeof id !== 'string' || !isRecord || (computer && !level) || !computerVersion || !guide) return 'damaged';
  return {
    id,
    record: record as MatchRecord,
    names: Array.isArray(names) ? names.map((name) => (typeof name === 'string' ? name : '')) : [],
    computer: level ? { level, adaptive: fieldsOf(computer).adaptive === true } : null,
    computerVersion,
    guide,
    pieces: Array.isArray(pieces) ? pieces.filter(isPiece) : [],
    closed: closed === true,
    playedAt: countOf(fieldsOf(value).playedAt) || countOf(Number.parseInt(id, 10)),
  };
}

/** A mode's latest game is under `game:MODE`, and each earlier one under `game:MODE:ID`. */
const formatOf = (...key: string[]): StoredFormat<Slot> => ({
  key: ['game', ...key].join(':'),
  version: VERSION,
  revive,
});

/** The game with this id, or without one the latest. */
export function loadGame(mode: Mode, id?: string): Slot {
  const latest = load(formatOf(mode));
  return id === undefined || (isGame(latest) && latest.id === id) ? latest : load(formatOf(mode, id));
}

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

export const gameHref = (mode: Mode, { id }: SavedGame, part?: 'result' | 'replay'): string =>
  `/${mode}/${encodeURIComponent(id)}${part ? `/${part}` : ''}`;

export const isGame = (slot: Slot): slot is SavedGame => typeof slot === 'object' && slot !== null;

/** The game that the player would be sorry to lose, if there is one. */
export function gameInProgress(mode: Mode): SavedGame | null {
  const slot = loadGame(mode);
  return isGame(slot) && !slot.closed && slot.record.actions.length > 0 ? slot : null;
}

/** The mode that the address starts with. */
export function useMode(): Mode {
  return useLocation().path.split('/')[1] as Mode;
}
