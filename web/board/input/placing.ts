import type { Signal } from '@preact/signals';
import { distance, fromView, TAU, toView } from '../../../common/board/geometry.ts';
import type { Point, Scene } from '../../../common/board/scene.ts';
import { type Side, type Table, UNIT } from '../../../shared-sim/internal.ts';
import type { PlaceInput } from '../scene/types.ts';
import type { Command, Controller, Gesture, Touch } from './controller.ts';

/** What one key press moves the coin, in units: plain and with Shift. */
const PLACE_STEPS = [5, 1] as const;

/** How far beyond the outer circle the coin can be moved. */
const MARGIN = 20 * UNIT;

const ARROWS: Partial<Record<Command, Point>> = {
  left: { x: -1, y: 0 },
  anticlockwise: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  clockwise: { x: 1, y: 0 },
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
};

type PlacingContext = {
  input(): PlaceInput;
  view(): Side;
  table: Table;
  spot: Signal<Point>;
  onPlace(spot: Point): void;
};

/** A legal spot on whole units, on the viewer's side of the ring if there is one; null if the ring looks full. */
function freeSpot({ check }: PlaceInput, view: Side): Point | null {
  for (const radius of [50, 60, 40, 68, 33]) {
    for (let turn = 0; turn < 1; turn += 1 / 48) {
      const [x, y] = [Math.sin(turn * TAU), Math.cos(turn * TAU)].map((share) => Math.round(radius * share));
      const spot = fromView({ x, y }, view);
      if (!check(spot)) return spot;
    }
  }
  return null;
}

/** Choosing where an owed coin goes. Moving it commits nothing: that takes a key or a button. */
export class Placing implements Controller {
  readonly #context: PlacingContext;
  readonly #opening: Point;
  readonly #reach: number;

  constructor(context: PlacingContext) {
    this.#context = context;
    this.#reach = context.table.outerCircleRadius + MARGIN;
    this.#opening = context.spot.value = freeSpot(context.input(), context.view()) ?? { x: 0, y: 0 };
  }

  problem(): string | null {
    return this.#context.input().check(this.#context.spot.value);
  }

  scene(): Partial<Scene> {
    return { placing: { id: this.#context.input().id, ...this.#context.spot.value, blocked: !!this.problem() } };
  }

  command(command: Command, fine: boolean): void {
    const { spot, view, onPlace } = this.#context;
    const arrow = ARROWS[command];
    if (arrow) {
      const { x, y } = toView(spot.peek(), view());
      const step = PLACE_STEPS[fine ? 1 : 0];
      this.#moveTo(fromView({ x: x + arrow.x * step, y: y + arrow.y * step }, view()));
    } else if (command === 'cancel') spot.value = this.#opening;
    else if (!this.problem()) onPlace(spot.peek());
  }

  press({ board: start }: Touch): Gesture {
    const before = this.#context.spot.peek();
    // A press within reach puts the coin under the finger. One further out moves it from afar, in full view.
    const origin = distance(start, { x: 0, y: 0 }) < this.#reach ? start : before;
    this.#moveTo(origin);
    return {
      move: (touches) => {
        const { board } = touches[touches.length - 1];
        this.#moveTo({ x: origin.x + board.x - start.x, y: origin.y + board.y - start.y });
      },
      release: () => {},
      cancel: () => this.#moveTo(before),
    };
  }

  #moveTo({ x, y }: Point): void {
    const scale = Math.min(1, this.#reach / Math.hypot(x, y));
    this.#context.spot.value = { x: Math.round(x * scale) || 0, y: Math.round(y * scale) || 0 };
  }
}
