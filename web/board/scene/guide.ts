// Both the aim guide and the replay's paths are read off the real simulation, so neither can disagree with the shot.

import { between, distance } from '../../../common/board/geometry.ts';
import type { GuideLines, Path, Point, Stroke } from '../../../common/board/scene.ts';
import type { Contact, Piece, Table } from '../../../shared-sim/internal.ts';
import { contactsOn, STRIKER, strikerStart, TICKS_PER_SECOND, UNIT } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';

type Course = { start: Piece[]; contacts: Contact[]; rest: Piece[]; ticks: number };

let last: { table: Table; pieces: Piece[]; key: string; course: Course } | undefined;

/** The last is kept, since one frame asks for it several times. */
function courseOf({ table, pieces, side, shot }: Stroke): Course {
  const key = [side, shot.placement, shot.angle, shot.power].join();
  if (last?.table !== table || last.pieces !== pieces || last.key !== key) {
    const { contacts, pieces: left, striker, ticks } = contactsOn(table, pieces, side, shot);
    const start = [...pieces, { id: STRIKER, ...strikerStart(side, shot.placement) }];
    const rest = striker ? [...left, { id: STRIKER, ...striker }] : left;
    last = { table, pieces, key, course: { start, contacts, rest, ticks } };
  }
  return last.course;
}

const SHORT_STRIKER_LINE = 260 * UNIT;
const SHORT_COIN_LINE = 60 * UNIT;

type Waypoint = Point & { contact?: Contact };

/** A piece travels straight between contacts, so these points are its whole path. */
function waypoints(course: Course, id: number): Waypoint[] {
  const [start, rest] = [course.start, course.rest].map((pieces) => pieces.filter((piece) => piece.id === id));
  const contacts = course.contacts
    .filter(({ kind }) => kind !== 'escape')
    .flatMap((contact) => contact.pieces.filter((piece) => piece.id === id).map(({ x, y }) => ({ x, y, contact })));
  return [...start, ...contacts, ...rest];
}

/** The pieces a moment into a shot, from what aiming has worked out already. The striker stops short at what it meets. */
export function openingOf(stroke: Stroke, seconds: number): Piece[] {
  const course = courseOf(stroke);
  const [start, next = start] = waypoints(course, STRIKER);
  const ticks = next.contact?.tick ?? course.ticks;
  return [
    ...stroke.pieces,
    { id: STRIKER, ...between(start, next, Math.min(1, (seconds * TICKS_PER_SECOND) / ticks)) },
  ];
}

/** The first `length` of a line, or the line itself if it is no longer. */
function shortened(points: Point[], length: number): Point[] {
  let left = length;
  for (let i = 1; i < points.length; i++) {
    const leg = distance(points[i - 1], points[i]);
    if (leg > left) return [...points.slice(0, i), between(points[i - 1], points[i], left / leg)];
    left -= leg;
  }
  return points;
}

export function guideFor(stroke: Stroke, length: Guide): GuideLines | null {
  if (length === 'off') return null;
  const course = courseOf(stroke);
  const way = waypoints(course, STRIKER);
  const whole = way.slice(0, way[1]?.contact?.kind === 'cushion' ? 3 : 2);
  const striker = length === 'short' ? shortened(whole, SHORT_STRIKER_LINE) : whole;
  const { contact } = whole[whole.length - 1];
  if (striker !== whole || contact?.kind !== 'piece') return { striker, coin: null, pots: false };

  const { id } = contact.pieces[1];
  const [, ...ahead] = waypoints(course, id);
  const onward = ahead.slice(0, 2);
  const points = length === 'short' ? shortened(onward, SHORT_COIN_LINE) : onward;
  return { striker, coin: { id, points }, pots: points === onward && dropsAtOnce(stroke.table, ahead.slice(1)) };
}

/** Whether the first of these is a pocket. Where falling takes time, a piece may rattle in the corner as it falls. */
function dropsAtOnce({ dropTicks }: Table, [first, ...later]: Waypoint[]): boolean {
  const drop = (dropTicks > 0 ? [first, ...later] : [first]).find((point) => point?.contact?.kind === 'pocket');
  return drop?.contact !== undefined && drop.contact.tick <= (first.contact?.tick ?? 0) + dropTicks;
}

/** The path of every piece that a shot moves. */
export function pathsOf(stroke: Stroke): Path[] {
  const course = courseOf(stroke);
  return course.start
    .map(({ id }) => ({ id, points: waypoints(course, id) }))
    .filter(({ points }) => points.some((point) => distance(point, points[0]) > UNIT));
}
