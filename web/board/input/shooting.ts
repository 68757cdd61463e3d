import { batch, type Signal } from '@preact/signals';
import { clamp, distance, wrapAngle } from '../../../common/board/geometry.ts';
import type { Fine, Point, Scene } from '../../../common/board/scene.ts';
import type { Piece, Shot, Side, Table } from '../../../shared-sim/internal.ts';
import { MAX_ANGLE, MAX_PLACEMENT, MAX_POWER, strikerStart, turned, UNIT } from '../../../shared-sim/internal.ts';
import { boardText } from '../../core/text/play.ts';
import { guideFor } from '../scene/guide.ts';
import { loupeFor } from '../scene/loupe.ts';
import type { ShotInput } from '../scene/types.ts';
import type { Command, Controller, Gesture, Touch } from './controller.ts';
import { mayStartPull, Pull, type Pulled, readDrag, type Size } from './pull.ts';
import { Slide } from './slide.ts';

/** What one key press changes, plain and with Shift. */
export const KEY_STEPS = { placement: [1000, 100], angle: [2000, 100], power: [500, 100] } as const;
export const OPENING_POWER = 5000;

/** How near the striker, or the baseline, a press counts as on it. Generous, since a finger is wider than either. */
const GRIP = 50 * UNIT;
/** In CSS pixels: a press that moves less is a tap. */
const TAP = 7;

type ShootingContext = {
  input(): ShotInput;
  view(): Side;
  /** Whether letting go leaves the shot lined up, to be played by a button or a key. */
  linesUp(): boolean;
  /** Position steps to a CSS pixel. */
  scale(): number;
  table: Table;
  pieces: Piece[];
  firstAim?: Shot;
  aim: Signal<Shot>;
  fine: Signal<Fine>;
  onShot(shot: Shot): void;
  /** In place of `onShot`, for a pull that is let go. */
  onLetGo(shot: Shot): void;
};

function screenSize(): Size {
  return { width: window.innerWidth, height: window.innerHeight };
}

/** The free placement nearest the middle: on the keys' grid if there is one, though a gap can be narrower than that. */
export function freePlacement(isFree: (placement: number) => boolean): number {
  for (const step of [KEY_STEPS.placement[0], 1]) {
    for (let offset = 0; offset <= MAX_PLACEMENT; offset += step) {
      const free = [offset, -offset].find(isFree);
      if (free !== undefined) return free;
    }
  }
  return 0;
}

export function touchesCoin(
  { table, pieces }: { table: Table; pieces: Piece[] },
  side: Side,
  placement: number,
): boolean {
  const striker = strikerStart(side, placement);
  return pieces.some((piece) => distance(piece, striker) <= table.strikerRadius + table.coinRadius);
}

/** Whether the shooter sits opposite the viewer, so that their right is the screen's left. */
export function facesViewer(side: Side, view: Side): boolean {
  return Math.abs(side - view) === 2;
}

/** Placing the striker, aiming and shooting. The aim's power is 0 until a shot is being lined up. */
export class Shooting implements Controller {
  readonly #context: ShootingContext;
  /** Where on the board a pulling finger is. */
  #finger: Point | null = null;
  #loupeAt: Point | undefined;

  constructor(context: ShootingContext) {
    this.#context = context;
    const isFree = (placement: number): boolean => !this.#problemAt(placement);
    context.aim.value = context.firstAim ?? { placement: freePlacement(isFree), angle: 0, power: 0 };
  }

  problem(): string | null {
    return this.#problemAt(this.#context.aim.value.placement);
  }

  scene(): Partial<Scene> {
    const { table, pieces, linesUp } = this.#context;
    const { side, guide } = this.#context.input();
    const shot = this.#context.aim.value;
    const fine = this.#context.fine.value;
    if (this.problem()) return { cue: { side, shot, state: 'blocked', fine } };
    const stroke = shot.power > 0 ? { table, pieces, side, shot } : null;
    const enlarged = fine === 'angle' || (linesUp() && !this.#finger);
    const loupe = stroke && enlarged ? loupeFor(stroke, guide, this.#finger, this.#loupeAt) : null;
    this.#loupeAt = loupe?.at ?? this.#loupeAt;
    return { cue: { side, shot, state: 'mine', fine, guide: stroke && guideFor(stroke, guide) }, loupe };
  }

  command(command: Command, fine: boolean): void {
    const { placement, angle, power } = this.#context.aim.peek();
    const step = (name: keyof Shot): number =>
      KEY_STEPS[name][fine ? 1 : 0] * (['left', 'down', 'anticlockwise'].includes(command) ? -1 : 1);
    switch (command) {
      case 'left':
      case 'right':
        this.#place(
          placement + step('placement') * (facesViewer(this.#context.input().side, this.#context.view()) ? -1 : 1),
        );
        break;
      case 'anticlockwise':
      case 'clockwise':
        this.#change({ angle: wrapAngle(angle + step('angle')), power: power || OPENING_POWER }, fine);
        break;
      case 'up':
      case 'down':
        this.#change({ power: clamp((power || OPENING_POWER) + step('power'), KEY_STEPS.power[1], MAX_POWER) });
        break;
      case 'confirm':
        // With nothing lined up, the first press only shows the aim, so that a stray key never shoots.
        if (power > 0) this.#shoot();
        else this.#change({ power: OPENING_POWER });
        break;
      case 'cancel':
        this.#change({ angle: 0, power: 0 });
    }
  }

  /** A press becomes a tap, a slide or a pull, by where it starts and which way it goes. */
  press(start: Touch, mayScroll = false): Gesture | null {
    if (!mayStartPull(start.screen, screenSize())) return null;
    const { aim, table, scale } = this.#context;
    const { side } = this.#context.input();
    const onStriker = distance(start.board, strikerStart(side, aim.peek().placement)) < GRIP;
    if (mayScroll && !onStriker) return null;
    const from = turned(start.board, -side);
    const drags = { slide: this.#slide(start), pull: this.#pull(start) };
    // Until the drag is sure of itself these are held back, for whichever gesture it turns out to be.
    let waiting: Touch[] = [];
    let drag: Gesture | null = null;
    let sure = false;
    const choose = (touch: Touch): void => {
      if (!drag && distance(touch.screen, start.screen) < TAP) return;
      const to = turned(touch.board, -side);
      const read = onStriker ? readDrag((to.x - from.x) / scale(), (to.y - from.y) / scale()) : null;
      sure = read?.sure ?? true;
      if (read?.sliding) drag = drags.slide;
      else if (sure) {
        drag?.cancel();
        drag = drags.pull;
      }
    };
    return {
      move: (touches) =>
        batch(() => {
          for (const touch of touches) if (!sure) choose(touch);
          waiting.push(...touches);
          drag?.move(waiting);
          if (drag) waiting = [];
        }),
      release: (touch) => {
        if (drag) drag.release(touch);
        else if (!onStriker && Math.abs(from.y + table.baseline) < GRIP / 2) this.#place((from.x / UNIT) * 100);
      },
      cancel: () => drag?.cancel(),
    };
  }

  #slide({ screen: start }: Touch): Gesture {
    const { aim, input, view, scale } = this.#context;
    const { placement } = aim.peek();
    const { x, y } = turned({ x: (100 * scale()) / UNIT, y: 0 }, input().side - view());
    const slide = new Slide(start, { value: placement, perPixel: { x, y: -y }, reach: MAX_PLACEMENT });
    return {
      move: (touches) => {
        for (const { screen } of touches) this.#change({ placement: slide.move(screen) }, slide.fine);
      },
      release: ({ screen }) => this.#place(slide.lift(screen.time)),
      cancel: () => this.#place(placement),
    };
  }

  #pull({ screen: start }: Touch): Gesture {
    const { aim, input, view, linesUp } = this.#context;
    const pull = new Pull(start, screenSize());
    // A shot that is lined up outlasts a pull that comes to nothing.
    const resting = { angle: aim.peek().angle, power: aim.peek().power };
    const show = ({ angle, power }: Pulled, fine = false): void => {
      const turn = ((input().side - view()) * MAX_ANGLE) / 2;
      this.#change(power > 0 ? { angle: wrapAngle(angle + turn), power } : resting, fine);
    };
    const cancel = (): void => {
      this.#finger = null;
      this.#change(resting);
    };
    return {
      move: (touches) => {
        for (const { screen, board } of touches) {
          this.#finger = board;
          show(pull.move(screen), pull.fine);
        }
      },
      release: ({ screen }) => {
        const pulled = pull.lift(screen);
        this.#finger = null;
        show(pulled);
        if (linesUp()) return;
        if (pulled.power > 0 && !this.problem()) this.#context.onLetGo(aim.peek());
        else cancel();
      },
      cancel,
    };
  }

  #shoot(): void {
    if (!this.problem()) this.#context.onShot(this.#context.aim.peek());
  }

  #place(placement: number): void {
    this.#change({ placement: clamp(Math.round(placement), -MAX_PLACEMENT, MAX_PLACEMENT) || 0 });
  }

  #change(change: Partial<Shot>, finely = false): void {
    const { aim, fine } = this.#context;
    batch(() => {
      aim.value = { ...aim.peek(), ...change };
      fine.value = finely ? ('angle' in change ? 'angle' : 'placement') : null;
    });
  }

  #problemAt(placement: number): string | null {
    const { side, check } = this.#context.input();
    if (check) return check(placement);
    return touchesCoin(this.#context, side, placement) ? boardText.strikerOnCoin : null;
  }
}
