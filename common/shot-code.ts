// A shot link holds the whole of its shot and nothing else, so it needs no match, no session and no signal to make.
// Codes are kept for ever, by whoever has one. They have only letters and digits, which no chat app trims.
import {
  applyAction,
  colourOf,
  createMatch,
  GREAT_KINDS,
  type GreatKind,
  MAX_ANGLE,
  MAX_PLACEMENT,
  MAX_POWER,
  type Piece,
  QUEEN,
  type Side,
  STRIKER,
  simulateOn,
  TABLES,
  turned,
  UNIT,
} from '../shared-sim/internal.ts';
import type { Stroke } from './board/scene.ts';

const OWN = ['white', 'black', 'any'] as const;
const TABLE_ORDER = ['standard', 'family', 'tournament'] as const;

export type SharedShot = {
  stroke: Stroke;
  /** Which coins the shooter was after. */
  own: (typeof OWN)[number];
  kind: GreatKind | null;
  /** The sender's, for the preview. */
  language: string;
};

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const BASE = BigInt(DIGITS.length);
const FORMAT = '1';
/** A full rack comes to under 200. */
const LONGEST = 240;
/** A prime. The last field is the rest modulo it, so that a code which was cut or changed is refused. */
const CHECK = 16_777_213n;
const REACH = 370 * UNIT;
/** How many values each field has: table, side, own, kind, language, placement, angle, power, and which pieces there are. */
const HEAD = [8, 4, 3, 32, 36 ** 3, 2 * MAX_PLACEMENT + 1, 2 * MAX_ANGLE + 1, MAX_POWER + 1, 2 ** STRIKER];

export function codeOfShot({ stroke: { table, side, shot, pieces }, own, kind, language }: SharedShot): string {
  const fields = [
    TABLE_ORDER.indexOf(table.name),
    side,
    OWN.indexOf(own),
    kind ? GREAT_KINDS.indexOf(kind) + 1 : 0,
    Number.parseInt(language.slice(0, 3), 36),
    shot.placement + MAX_PLACEMENT,
    shot.angle + MAX_ANGLE,
    shot.power,
    pieces.reduce((mask, { id }) => mask | (1 << id), 0),
    ...[...pieces].sort((a, b) => a.id - b.id).flatMap(({ x, y }) => [x + REACH, y + REACH]),
  ];
  const whole = fields.reduceRight((rest, field, at) => rest * BigInt(HEAD[at] ?? 2 * REACH) + BigInt(field), 1n);
  let code = '';
  for (let rest = whole * CHECK + (whole % CHECK); rest > 0n; rest /= BASE) code = DIGITS[Number(rest % BASE)] + code;
  return FORMAT + code;
}

/** An address may hold anything, so only a position that the rules accept, with a shot that they allow, is taken. */
function isPlayable({ table, pieces, side, shot }: Stroke): boolean {
  const queen = pieces.some(({ id }) => id === QUEEN)
    ? ({ state: 'open' } as const)
    : ({ state: 'covered', team: 0 } as const);
  const position = { pieces: pieces.map((piece) => ({ id: piece.id, ...turned(piece, -side) })), turn: 0, queen };
  const created = createMatch({ rules: 'practice', seed: 0, table: table.name, position });
  return created.ok && applyAction(created.match, { type: 'shot', seat: 0, ...shot }).ok;
}

export function readShotCode(code: string): SharedShot | null {
  if (!code.startsWith(FORMAT) || code.length > LONGEST || !/^[a-z\d]+$/i.test(code)) return null;
  const checked = [...code.slice(1)].reduce((sum, digit) => sum * BASE + BigInt(DIGITS.indexOf(digit)), 0n);
  let rest = checked / CHECK;
  if (rest % CHECK !== checked % CHECK) return null;
  function take(count: number): number {
    const field = rest % BigInt(count);
    rest /= BigInt(count);
    return Number(field);
  }
  const [table, side, own, kind, language, placement, angle, power, mask] = HEAD.map(take);
  const pieces: Piece[] = [];
  for (let id = 0; id < STRIKER; id++) {
    if (mask & (1 << id)) pieces.push({ id, x: take(2 * REACH) - REACH, y: take(2 * REACH) - REACH });
  }
  if (rest !== 1n || !TABLE_ORDER[table]) return null;
  const shot = { placement: placement - MAX_PLACEMENT, angle: angle - MAX_ANGLE, power };
  const stroke = { table: TABLES[TABLE_ORDER[table]], side: side as Side, pieces, shot };
  return isPlayable(stroke)
    ? { stroke, own: OWN[own], kind: GREAT_KINDS[kind - 1] ?? null, language: language.toString(36) }
    : null;
}

/** The queen and the shooter's own coins among what a stroke pockets, and whether the striker follows them. */
export function potsOf(
  { table, pieces, side, shot }: Stroke,
  own: SharedShot['own'],
): { pots: number[]; isFoul: boolean } {
  const { pocketed } = simulateOn(table, pieces, side, shot);
  const pots = pocketed.filter((id) => id !== STRIKER && (id === QUEEN || own === 'any' || colourOf(id) === own));
  return { pots, isFoul: pocketed.includes(STRIKER) };
}
