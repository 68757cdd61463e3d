import type { Contact, Piece } from '../types.ts';
import { divRound, divTrunc, isqrt } from './integer.ts';
import { HALF_BOARD, POCKET_CENTRE, POCKET_RADIUS, TICKS_PER_SECOND, UNIT } from './table.ts';

const TICK = 1 << 20;
const MID_TICK = TICK / 2;

// Masses are doubled to make them whole; only their ratio matters.
const COIN = { radius: (31 * UNIT) / 2, mass: 11 };
const STRIKER_KIND = { radius: (41 * UNIT) / 2, mass: 30 };

// Hundredths of the speed that a bounce keeps.
const RESTITUTION = 92;
const CUSHION_ACROSS = 72;
const CUSHION_ALONG = 96;

// By the trapezoid rule, dv/dt = -(520 + v/2) takes t(2v + DRAG) / (960 + t) off a speed in t ticks.
// Friction works on speeds FINE times finer than velocities, because its rounding adds up.
const FINE = 16;
const DRAG = divRound(960 * 520 * UNIT * FINE, TICKS_PER_SECOND * TICKS_PER_SECOND);

// Pieces part at least this fast (0.015 u/s). Rounding can take back 2, so they really do part;
// without it, touching coins hit each other for ever at one instant.
const LEAST_PARTING = 4;
// Taken off a gap before it is trusted, so that rounding cannot hide a contact from the skipping.
const SLACK = 16;
// A backstop that makes "every shot ends" certain: after this many contacts everything stops.
const MOST_CONTACTS = 100_000;
const NEVER = 1 << 29;

// Kinds of contact.
const POCKET = 0;
const CUSHION_X = 1;
const CUSHION_Y = 2;
const PIECE = 3;

/** A piece during a shot, in the shooter's frame. */
class Body {
  id: number;
  rank: number;
  radius: number;
  mass: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
  course: { vx: number; vy: number; speed: number };
  speed: number;
  velocityAt: number;
  pace: number;
  lookAt: number;
  awake: boolean;
  constructor({ id, x, y }: Piece, rank: number, { radius, mass }: typeof COIN) {
    this.id = id;
    this.rank = rank; // settles exact ties; comes from where the piece started, never from its id
    this.radius = radius;
    this.mass = mass;
    this.x = x;
    this.y = y;
    this.vx = 0;
    this.vy = 0;
    this.course = { vx: 0, vy: 0, speed: 0 }; // as the last contact left it
    this.speed = 0; // what friction has left of course.speed
    this.velocityAt = 0; // the time in this tick up to which friction has been applied
    this.pace = 0; // the most that either coordinate changes in a tick; only a contact can raise it
    this.lookAt = 0; // the first tick in which it could touch anything
    this.awake = false;
  }

  setVelocity(vx: number, vy: number) {
    this.speed = isqrt((vx * vx + vy * vy) * FINE * FINE); // < 2^49
    this.course = { vx, vy, speed: this.speed };
    this.vx = vx;
    this.vy = vy;
    this.pace = Math.max(Math.abs(vx), Math.abs(vy));
  }

  /** Applies friction up to a time, or gives back what was applied beyond it. */
  slowTo(time: number) {
    const span = time - this.velocityAt; // from -1/2 to 3/2 of a tick
    this.velocityAt = time;
    if (span === 0 || this.pace === 0) return;
    const loss = divRound(span * (2 * this.speed + DRAG), 960 * TICK + span); // < 2^47
    this.speed = Math.max(0, this.speed - loss);
    // Scale the course, not the last velocity: rounding that tick after tick would bend the path.
    this.vx = divRound(this.course.vx * this.speed, this.course.speed); // < 2^45
    this.vy = divRound(this.course.vy * this.speed, this.course.speed);
    this.pace = Math.max(Math.abs(this.vx), Math.abs(this.vy));
  }

  isOverPocket() {
    const dx = POCKET_CENTRE - Math.abs(this.x);
    const dy = POCKET_CENTRE - Math.abs(this.y);
    return dx * dx + dy * dy < POCKET_RADIUS * POCKET_RADIUS; // < 2^50
  }
}

/**
 * The time until a point moving at (vx, vy) comes within `reach` of a target at offset (dx, dy), or
 * NEVER if that is more than a tick away. The textbook quadratic would need 2^88, so this measures
 * along and across the motion. Callers pass only nearby targets: |dx|, |dy| < 2^23.
 *
 */
function timeToReach(dx: number, dy: number, vx: number, vy: number, reach: number) {
  const dot = dx * vx + dy * vy;
  if (dot <= 0) return NEVER;
  // Stretch the velocity until its larger part is in [2^24, 2^25), or a slow one has a coarse length.
  const scale = 1 << (Math.clz32(Math.abs(vx) | Math.abs(vy)) - 7);
  const length = isqrt((vx * vx + vy * vy) * scale * scale); // < 2^51, the largest product here
  const across = divRound((dx * vy - dy * vx) * scale, length); // < 2^49
  if (Math.abs(across) >= reach) return NEVER;
  const distance = divRound(dot * scale, length) - isqrt(reach * reach - across * across);
  if (distance <= 0) return 0;
  if (distance * scale > length) return NEVER;
  return divTrunc(distance * scale * TICK, length); // < 2^46 after the test above
}

/** How fast two bodies close along their line of centres: 0 only if they do not. */
function approachSpeed(a: Body, b: Body) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const dot = (a.vx - b.vx) * dx + (a.vy - b.vy) * dy;
  return dot > 0 ? Math.max(1, divRound(dot, isqrt(dx * dx + dy * dy))) : 0;
}

/**
 * Bounces two touching bodies apart if they are closing, and says whether they were. Swapping them
 * changes nothing.
 *
 */
function collide(a: Body, b: Body) {
  const approach = approachSpeed(a, b);
  if (approach === 0) return false;
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const change = approach + Math.max(divRound(approach * RESTITUTION, 100), LEAST_PARTING);
  const whole = isqrt(dx * dx + dy * dy) * (a.mass + b.mass);
  const pushX = change * dx; // < 2^22 * 2^21.2, and below 2^49 once times a mass
  const pushY = change * dy;
  a.setVelocity(a.vx - divRound(pushX * b.mass, whole), a.vy - divRound(pushY * b.mass, whole));
  b.setVelocity(b.vx + divRound(pushX * a.mass, whole), b.vy + divRound(pushY * a.mass, whole));
  return true;
}

/** One shot in progress. */
class Table {
  bodies: Body[];
  moving: Body[];
  pocketed: number[];
  touched: boolean;
  tick: number;
  now: number;
  contacts: number;
  next: { wait: number; kind: number; urgency: number; order: number; a: Body; b: Body };
  onTick?: () => void;
  onContact?: (kind: Contact['kind'], a: Body, b: Body, speed: number) => void;
  constructor(bodies: Body[]) {
    this.bodies = bodies;
    this.moving = [];
    this.pocketed = [];
    this.touched = false;
    this.tick = 0;
    this.now = 0; // time gone in this tick
    this.contacts = 0;
    // The soonest contact found so far; `wait` counts from now.
    this.next = { wait: NEVER, kind: PIECE, urgency: 0, order: 0, a: bodies[0] as Body, b: bodies[0] as Body };
  }

  run() {
    for (; this.moving.length > 0; this.tick++) {
      this.now = 0;
      while (this.findNextContact()) {
        if (++this.contacts > MOST_CONTACTS) return;
        this.advanceTo(this.now + this.next.wait);
        this.resolveNextContact();
      }
      this.advanceTo(TICK);
      this.applyFriction();
      this.onTick?.();
    }
  }

  /** Fills in `next`, and says whether it falls in this tick. */
  findNextContact() {
    this.next.wait = NEVER;
    for (const body of this.moving) {
      if (body.lookAt > this.tick || body.pace === 0) continue;
      body.lookAt = NEVER;
      this.lookAtEdges(body);
      this.lookAtPieces(body);
    }
    return this.next.wait <= TICK - this.now;
  }

  /**
   * Says whether a gap could close within a tick; if not, notes when to look again. Skipping saves
   * time and never changes a result.
   *
   */
  couldClose(body: Body, gap: number, pace: number) {
    const freeTicks = gap - SLACK < pace ? 0 : divTrunc(gap - SLACK, pace);
    body.lookAt = Math.min(body.lookAt, this.tick + freeTicks);
    return freeTicks === 0;
  }

  lookAtEdges(body: Body) {
    const { x, y, vx, vy } = body;
    this.lookAtCushion(body, CUSHION_X, x, vx);
    this.lookAtCushion(body, CUSHION_Y, y, vy);
    // The pocket is swept along the path, or a fast coin would cross it and rebound.
    const gap = POCKET_CENTRE - POCKET_RADIUS - Math.min(Math.abs(x), Math.abs(y));
    if (!this.couldClose(body, gap, body.pace)) return;
    const dx = Math.sign(x) * POCKET_CENTRE - x;
    const dy = Math.sign(y) * POCKET_CENTRE - y;
    this.offer(timeToReach(dx, dy, vx, vy, POCKET_RADIUS), POCKET, body, body);
  }

  lookAtCushion(body: Body, kind: number, position: number, velocity: number) {
    if (velocity === 0) return;
    const speed = Math.abs(velocity);
    const gap = Math.max(0, HALF_BOARD - body.radius - (velocity > 0 ? position : -position));
    // The time is rounded down, so a piece never ends beyond the cushion. gap * TICK < 2^41.
    if (this.couldClose(body, gap, speed)) this.offer(divTrunc(gap * TICK, speed), kind, body, body);
  }

  lookAtPieces(a: Body) {
    for (const b of this.bodies) {
      if (b === a) continue;
      const dx = b.x - a.x;
      const dy = b.y - a.y;
      const reach = a.radius + b.radius;
      // The gap between bounding squares: never more than the true one, and nothing to overflow.
      const gap = Math.max(Math.abs(dx), Math.abs(dy)) - reach;
      const pace = a.pace + b.pace;
      // Both take note, because either may stop, and so stop looking, before they meet.
      if (b.pace > 0) this.couldClose(b, gap, pace);
      if (!this.couldClose(a, gap, pace)) continue;
      this.offer(timeToReach(dx, dy, a.vx - b.vx, a.vy - b.vy, reach), PIECE, a, b);
    }
  }

  /**
   * Keeps the soonest contact. At one instant a pocket goes first, then the fastest approach, then
   * the lowest ranks: a total order, so the order in which they are offered does not matter.
   *
   */
  offer(wait: number, kind: number, a: Body, b: Body) {
    const { next } = this;
    if (wait > TICK || wait > next.wait) return;
    let urgency = NEVER;
    if (kind === PIECE) urgency = approachSpeed(a, b);
    else if (kind !== POCKET) urgency = Math.abs(kind === CUSHION_X ? a.vx : a.vy);
    const order = (Math.min(a.rank, b.rank) * 32 + Math.max(a.rank, b.rank)) * 4 + kind;
    if (wait === next.wait && (next.urgency - urgency || order - next.order) >= 0) return;
    next.wait = wait;
    next.kind = kind;
    next.urgency = urgency;
    next.order = order;
    next.a = a;
    next.b = b;
  }

  advanceTo(time: number) {
    const { now } = this;
    if (time === now) return;
    const wholeTick = time - now === TICK;
    for (const body of this.moving) {
      const { vx, vy } = body;
      // Both ends are rounded from the tick's start, so errors cancel however finely it is cut.
      body.x += wholeTick ? vx : divRound(vx * time, TICK) - divRound(vx * now, TICK);
      body.y += wholeTick ? vy : divRound(vy * time, TICK) - divRound(vy * now, TICK);
    }
    this.now = time;
  }

  resolveNextContact() {
    const { kind, a, b } = this.next;
    this.onContact?.(
      kind === PIECE ? 'piece' : kind === POCKET ? 'pocket' : 'cushion',
      a,
      b,
      kind === POCKET ? a.pace : this.next.urgency,
    );
    if (kind === POCKET) return this.drop(a);
    // Bounce with the velocities of this instant. Those of mid-tick are up to 4 u/s out, which
    // leaves one shot in twenty about a unit from where the equations put it.
    a.slowTo(this.now);
    if (kind === PIECE) {
      b.slowTo(this.now);
      if (collide(a, b)) this.touched = true; // a shot's first collision can only be the striker's
      this.wake(b);
    } else {
      const keepX = kind === CUSHION_X ? -CUSHION_ACROSS : CUSHION_ALONG;
      const keepY = kind === CUSHION_Y ? -CUSHION_ACROSS : CUSHION_ALONG;
      a.setVelocity(divRound(a.vx * keepX, 100), divRound(a.vy * keepY, 100));
    }
    this.wake(a);
  }

  applyFriction() {
    let anyStopped = false;
    for (const body of this.moving) {
      body.slowTo(TICK + MID_TICK);
      body.velocityAt = MID_TICK; // the same moment, counted from the next tick
      if (body.pace === 0) anyStopped = true;
    }
    if (!anyStopped) return;
    for (const body of this.bodies) {
      if (!body.awake || body.pace > 0) continue;
      body.awake = false;
      if (body.isOverPocket()) this.drop(body); // rounding can leave it one step over the rim
    }
    this.moving = this.moving.filter((body) => body.awake);
  }

  /** Call after a contact: what the body knew about its gaps no longer holds. */
  wake(body: Body) {
    if (!body.awake) this.moving.push(body);
    body.awake = true;
    body.lookAt = 0;
  }

  drop(body: Body) {
    this.pocketed.push(body.id);
    this.bodies = this.bodies.filter((other) => other !== body);
    this.moving = this.moving.filter((other) => other !== body);
  }
}

export { Body, COIN, MID_TICK, STRIKER_KIND, Table };
