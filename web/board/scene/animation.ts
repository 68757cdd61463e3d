import { between, clamp } from '../../../common/board/geometry.ts';
import type { Figure, Point, Ripple, Scene } from '../../../common/board/scene.ts';
import type { Contact, Piece, Table, Trace } from '../../../shared-sim/internal.ts';
import { STRIKER, TICKS_PER_SECOND, traceOn, turned } from '../../../shared-sim/internal.ts';
import { turnsOf } from './spin.ts';
import type { Playback } from './types.ts';

// All in seconds.
const LEAD_IN = 0.7;
const SINK = 0.32;
const RIPPLE = 0.5;
const HOP = 0.22;
const LIFT_STRIKER = 0.2;
const CARRY = 0.6;
const BETWEEN_RETURNS = 0.25;
/** However many pieces come back, the last sets off this soon after the first. */
const ALL_RETURNS = 0.6;

/** Something to be heard and felt. Its speed is in units a second. */
export type Impact = { time: number; kind: Contact['kind'] | 'flick' | 'landing'; speed: number };

type Drop = { time: number; piece: Piece; pocket: Point };
type Return = { time: number; piece: Piece; from: Point };

function pocketNear({ x, y }: Point, { pocketCentre }: Table): Point {
  return { x: Math.sign(x) * pocketCentre, y: Math.sign(y) * pocketCentre };
}

/** A finished simulation, laid out in time. Any instant of it can be drawn, in any order. */
export class Animation {
  readonly duration: number;
  /** In order of time. */
  readonly impacts: Impact[] = [];
  readonly #playback: Playback;
  readonly #calm: boolean;
  readonly #frames: Piece[][];
  readonly #launch: number;
  readonly #rest: number;
  readonly #drops: Drop[] = [];
  /** The pieces that came out of a pocket. */
  readonly #escapes: Drop[] = [];
  readonly #turns: Map<number, number[]>;
  readonly #returns: Return[];

  /** A calm animation keeps the shot and drops the flourishes, for those who ask for less motion. */
  constructor(playback: Playback, calm = false) {
    const { table, pieces, side, shot, returned = [], leadIn } = playback;
    const run = shot && traceOn(table, pieces, side, shot);
    this.#playback = playback;
    this.#calm = calm;
    this.#frames = run?.frames ?? [pieces];
    this.#turns = run ? turnsOf(run) : new Map();
    this.#launch = run && leadIn ? LEAD_IN : 0;
    this.#rest = this.#launch + (this.#frames.length - 1) / TICKS_PER_SECOND;
    if (run) this.#noteContacts(run, shot.power);

    const cleared = Math.max(
      run ? this.#rest + LIFT_STRIKER : 0,
      ...[...this.#drops, ...this.#escapes].map(({ time }) => time + RIPPLE),
    );
    const gap = Math.min(BETWEEN_RETURNS, ALL_RETURNS / returned.length);
    this.#returns = returned.map((piece, i) => ({
      piece,
      time: cleared + i * gap,
      from:
        this.#drops.find((drop) => drop.piece.id === piece.id)?.pocket ??
        turned({ x: table.pocketCentre, y: -table.pocketCentre }, side + i),
    }));
    for (const { time } of this.#returns) this.impacts.push({ time: time + CARRY, kind: 'landing', speed: 300 });
    this.duration = Math.max(cleared, ...this.#returns.map(({ time }) => time + CARRY + RIPPLE));
  }

  #noteContacts(run: Trace, power: number): void {
    this.impacts.push({ time: this.#launch, kind: 'flick', speed: 200 + power / 5 });
    for (const { kind, tick, speed, pieces } of run.contacts) {
      const time = this.#launch + tick / TICKS_PER_SECOND;
      this.impacts.push({ time, kind, speed });
      if (kind !== 'pocket' && kind !== 'escape') continue;
      const met = { time, piece: pieces[0], pocket: pocketNear(pieces[0], this.#playback.table) };
      (kind === 'pocket' ? this.#drops : this.#escapes).push(met);
    }
  }

  sceneAt(time: number): Scene {
    const { pieces, side, shot } = this.#playback;
    if (shot && time < this.#launch) {
      const drawn = clamp((1.5 * time) / LEAD_IN, 0, 1);
      return { figures: pieces, cue: { side, shot: { ...shot, power: shot.power * drawn }, state: 'theirs' } };
    }
    return {
      figures: [...this.#sinking(time), ...this.#sliding(time), ...this.#returning(time)],
      ripples: this.#calm ? [] : this.#ripples(time),
    };
  }

  #sliding(time: number): Figure[] {
    const last = this.#frames.length - 1;
    const tick = clamp((time - this.#launch) * TICKS_PER_SECOND, 0, last);
    const next = this.#frames[Math.ceil(tick)];
    const lifted = clamp((time - this.#rest) / LIFT_STRIKER, 0, 1);
    return this.#frames[Math.floor(tick)].flatMap((piece) => {
      const to = next.find(({ id }) => id === piece.id);
      const opacity = piece.id === STRIKER ? 1 - lifted : 1;
      if (!to || opacity <= 1e-6) return [];
      const turn = this.#turns.get(piece.id)?.[Math.round(tick)];
      return [{ id: piece.id, ...between(piece, to, tick % 1), opacity, turn, scale: this.#hop(piece.id, time) }];
    });
  }

  /** A piece that comes out of a pocket jumps off the rim. */
  #hop(id: number, time: number): number {
    const hop = this.#escapes.find((met) => met.piece.id === id && time > met.time && time < met.time + HOP);
    return hop && !this.#calm ? 1 + 0.3 * Math.sin((Math.PI * (time - hop.time)) / HOP) : 1;
  }

  #sinking(time: number): Figure[] {
    return this.#drops.flatMap(({ piece, pocket, time: start }) => {
      const depth = (time - start) / SINK;
      if (depth < 0 || depth >= 1) return [];
      const at = between(piece, pocket, 1 - (1 - depth) ** 4);
      return [
        {
          id: piece.id,
          ...at,
          scale: 1 - 0.4 * depth,
          opacity: 1 - depth ** 2,
          turn: this.#turns.get(piece.id)?.at(-1),
        },
      ];
    });
  }

  #returning(time: number): Figure[] {
    return this.#returns.flatMap(({ piece, from, time: start }) => {
      const share = (time - start) / CARRY;
      if (share <= 0) return [];
      if (share >= 1) return [piece];
      if (this.#calm) return [{ ...piece, opacity: share }];
      const at = between(from, piece, share * share * (3 - 2 * share));
      return [{ id: piece.id, ...at, scale: 1 + 0.6 * Math.sin(Math.PI * share), opacity: Math.min(1, share * 6) }];
    });
  }

  #ripples(time: number): Ripple[] {
    return [
      ...this.#drops.map((drop) => ({ ...drop.pocket, age: (time - drop.time) / RIPPLE })),
      ...this.#escapes.map((met) => ({ ...met.pocket, age: (time - met.time) / RIPPLE, missed: true })),
      ...this.#returns.map((back) => ({ ...back.piece, age: (time - back.time - CARRY) / RIPPLE })),
    ].filter(({ age }) => age > 0 && age < 0.999);
  }
}
