import type { Level, MatchRecord, Piece } from '../../../shared-sim/index.ts';
import { GUIDES, type Guide } from '../../core/storage/preferences.ts';
import { countOf, fieldsOf, oneOf } from '../../core/storage/revive.ts';
import { load, type StoredFormat } from '../../core/storage/store.ts';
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
export const formatOf = (...key: string[]): StoredFormat<Slot> => ({
  key: ['game', ...key].join(':'),
  version: VERSION,
  revive,
});

/** The game with this id, or without one the latest. */
export function loadGame(mode: Mode, id?: string): Slot {
  const latest = load(formatOf(mode));
  return id === undefined || (isGame(latest) && latest.id === id) ? latest : load(formatOf(mode, id));
}

export const isGame = (slot: Slot): slot is SavedGame => typeof slot === 'object' && slot !== null;

/** The game that the player would be sorry to lose, if there is one. */
export function gameInProgress(mode: Mode): SavedGame | null {
  const slot = loadGame(mode);
  return isGame(slot) && !slot.closed && slot.record.actions.length > 0 ? slot : null;
}
