import type { Contact, Piece, Shot, ShotResult, Side, Trace } from '../types.ts';
import { strikerStart, turned } from './frame.ts';
import { divRound } from './integer.ts';
import { Body, COIN, MID_TICK, STRIKER_KIND, Table } from './motion.ts';
import { MAX_ANGLE, MAX_PLACEMENT, MAX_POWER, STRIKER, TICKS_PER_SECOND, UNIT } from './table.ts';
import { sinCos, TRIG_ONE } from './trig.ts';

function requireInteger(name: string, value: number, low: number, high: number): void {
  if (Number.isInteger(value) && value >= low && value <= high) return;
  throw new RangeError(`${name} must be an integer from ${low} to ${high}, not ${value}`);
}

function setUp(pieces: Piece[], side: Side, { placement, angle, power }: Shot): Table {
  requireInteger('side', side, 0, 3);
  requireInteger('placement', placement, -MAX_PLACEMENT, MAX_PLACEMENT);
  requireInteger('angle', angle, -MAX_ANGLE, MAX_ANGLE);
  requireInteger('power', power, 0, MAX_POWER);
  const hand = (placement || angle) < 0 ? -1 : 1;
  const coins = pieces
    .map((piece) => ({ id: piece.id, ...turned(piece, -side) }))
    .sort((p, q) => p.y - q.y || Math.abs(p.x) - Math.abs(q.x) || hand * (p.x - q.x))
    .map((piece, i) => new Body(piece, i + 1, COIN));
  const striker = new Body({ id: STRIKER, ...strikerStart(0, placement) }, 0, STRIKER_KIND);
  const speed = divRound((150 * 10000 + 2850 * power) * UNIT, 10000 * TICKS_PER_SECOND);
  const { sin, cos } = sinCos(angle);
  striker.setVelocity(divRound(speed * sin, TRIG_ONE), divRound(speed * cos, TRIG_ONE));
  striker.slowTo(MID_TICK);
  const table = new Table([striker, ...coins]);
  table.wake(striker);
  return table;
}

function onBoard(bodies: Body[], side: Side): Piece[] {
  return bodies.map((body) => ({ id: body.id, ...turned(body, side) })).sort((p, q) => p.id - q.id);
}

function resultOf(table: Table, side: Side): ShotResult {
  const pieces = onBoard(table.bodies, side);
  const stopped = table.pocketed.includes(STRIKER) ? undefined : pieces.pop();
  const striker = stopped ? { x: stopped.x, y: stopped.y } : null;
  return { pieces, pocketed: table.pocketed, striker, touched: table.touched, ticks: table.tick };
}

/** Plays one shot to rest. The caller sees to it that the position and the placement are legal. */
export function simulate(pieces: Piece[], side: Side, shot: Shot): ShotResult {
  const table = setUp(pieces, side, shot);
  table.run();
  return resultOf(table, side);
}

/** The same run as `simulate`, with each tick's positions and each contact. */
export function trace(pieces: Piece[], side: Side, shot: Shot): Trace {
  const table = setUp(pieces, side, shot);
  const frames = [onBoard(table.bodies, side)];
  const contacts: Contact[] = [];
  table.onTick = () => frames.push(onBoard(table.bodies, side));
  table.onContact = (kind, a, b, speed) =>
    contacts.push({
      kind,
      tick: table.tick,
      pieces: onBoard(a === b ? [a] : [a, b], side).reverse(),
      speed: divRound(speed * TICKS_PER_SECOND, UNIT),
    });
  table.run();
  return { ...resultOf(table, side), frames, contacts };
}
