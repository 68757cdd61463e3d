// A board that someone has set up, and the link that holds the whole of it.
import type { Match, Piece, QueenState, Setup, TableName, Team } from '../../../shared-sim/internal.ts';
import {
  colourOfTeam,
  ENGINE,
  ownsColours,
  QUEEN,
  sideOf,
  TABLE_NAMES,
  teamOf,
  turned,
} from '../../../shared-sim/internal.ts';
import { oneOf } from '../../core/storage/revive.ts';

export type SetBoard = {
  table: TableName;
  pieces: Piece[];
  /** Whose shot it is: white, who sits at side 0, or black opposite. */
  turn: Team;
  /** What became of the queen, while she is not among the pieces. */
  queen: 'white' | 'black' | 'pending';
  /** A coach's line, or none. */
  note: string;
  /** Shots to clear it in, or 0 for no target. */
  target: number;
};

export const MAX_NOTE_LENGTH = 200;
export const MAX_TARGET = 99;
/** Nineteen pieces and the longest note come to about 2,200. */
const MAX_CODE_LENGTH = 4000;

export const EMPTY_BOARD: SetBoard = { table: 'standard', pieces: [], turn: 0, queen: 'white', note: '', target: 0 };

/** A state of any match, turned so that the seat to act is at its colour's side. */
export function boardFrom({ setup, pieces, turn, white, queen }: Match): SetBoard {
  const colour = (team: Team): 'white' | 'black' =>
    ownsColours(setup.rules) ? colourOfTeam({ white }, team) : 'white';
  const toPlay = colour(teamOf(turn)) === 'white' ? 0 : 1;
  const quarters = sideOf(toPlay, 2) - sideOf(turn, setup.seats);
  return {
    ...EMPTY_BOARD,
    table: setup.table ?? 'standard',
    pieces: pieces.map((piece) => ({ id: piece.id, ...turned(piece, quarters) })),
    turn: toPlay,
    queen: queen.state === 'covered' ? colour(queen.team) : queen.state === 'pending' ? 'pending' : 'white',
  };
}

function queenOf({ pieces, queen, turn }: SetBoard): QueenState {
  if (pieces.some(({ id }) => id === QUEEN)) return { state: 'open' };
  return queen === 'pending' ? { state: 'pending', team: turn } : { state: 'covered', team: queen === 'white' ? 0 : 1 };
}

/** One board for two, with white at seat 0. */
export function gameOn(board: SetBoard): Omit<Setup, 'seed'> {
  const position = { pieces: board.pieces, turn: board.turn, queen: queenOf(board) };
  return { rules: 'boards', format: 'one-board', engine: ENGINE, table: board.table, position };
}

/** Everything to be pocketed, from the side whose shot it is. */
export function practiceOn(board: SetBoard): Omit<Setup, 'seed'> {
  const pieces = board.pieces.map((piece) => ({ id: piece.id, ...turned(piece, sideOf(board.turn, 2)) }));
  return {
    rules: 'practice',
    engine: ENGINE,
    table: board.table,
    position: { pieces, turn: 0, queen: queenOf({ ...board, queen: 'white' }) },
  };
}

// A code is three digits for its length, base64url JSON, and six for a check; so a link that was cut short is told from
// one that was altered, and it ends in nothing that a chat app would trim. Codes are kept for ever, by whoever has one.
const FORMAT = 1;
const LENGTH_DIGITS = 3;
const CHECK_DIGITS = 6;

const digits = (value: number, count: number): string => value.toString(36).padStart(count, '0').slice(-count);
const checkOf = (body: string): string =>
  digits(
    [...body].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 1),
    CHECK_DIGITS,
  );

export function codeOf({ table, turn, queen, target, note, pieces }: SetBoard): string {
  const json = JSON.stringify([FORMAT, table, turn, queen, target, note, pieces.map(({ id, x, y }) => [id, x, y])]);
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(json)));
  const body = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return digits(body.length, LENGTH_DIGITS) + body + checkOf(body);
}

export type LinkFault = 'cutShort' | 'altered' | 'tooLong' | 'newer';

/** Whether the position can be played is for the core to say. */
export function readCode(code: string): SetBoard | LinkFault {
  if (code.length > MAX_CODE_LENGTH) return 'tooLong';
  const length = Number.parseInt(code.slice(0, LENGTH_DIGITS), 36);
  if (code.length < LENGTH_DIGITS + length + CHECK_DIGITS) return 'cutShort';
  const body = code.slice(LENGTH_DIGITS, LENGTH_DIGITS + length);
  if (code.slice(LENGTH_DIGITS + length) !== checkOf(body)) return 'altered';
  try {
    const bytes = Uint8Array.from(atob(body.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
      letter.charCodeAt(0),
    );
    return readFields(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return 'altered';
  }
}

function readFields([format, ...fields]: unknown[]): SetBoard | LinkFault {
  if (format !== FORMAT) return Number(format) > FORMAT ? 'newer' : 'altered';
  const [table, turn, queen] = [
    oneOf(TABLE_NAMES, fields[0]),
    oneOf([0, 1] as const, fields[1]),
    oneOf(['white', 'black', 'pending'] as const, fields[2]),
  ];
  const [, , , target, note, rows] = fields;
  const pieces = (rows as number[][]).map(([id, x, y]) => ({ id, x, y }));
  const arePieces = pieces.every(({ id, x, y }) => [id, x, y].every(Number.isInteger) && id >= 0 && id <= 18);
  const isTarget = Number.isInteger(target) && (target as number) >= 0 && (target as number) <= MAX_TARGET;
  if (!table || turn === undefined || !queen || !isTarget || typeof note !== 'string' || !arePieces) return 'altered';
  if (new Set(pieces.map(({ id }) => id)).size < pieces.length) return 'altered';
  return note.length > MAX_NOTE_LENGTH ? 'tooLong' : { table, pieces, turn, queen, note, target: target as number };
}

export function boardHref(board: SetBoard, part?: 'practise' | 'computer' | 'invite'): string {
  return `/board/${codeOf(board)}${part ? `/${part}` : ''}`;
}
