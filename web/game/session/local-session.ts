import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { type Action, type Match, type Shot, type Step, takeStep } from '../../../shared-sim/internal.ts';
import type { Guide } from '../../core/storage/preferences.ts';
import { type ComputerPlayer, seatComputer } from './computer-player.ts';
import type { Aim, SeatInfo, Session } from './session.ts';
import { Timeline } from './timeline.ts';

type LocalSessionOptions = {
  start: Match;
  /** What has been played from `start` already. */
  steps?: Step[];
  seats: SeatInfo[];
  viewpoint?: number;
  computer?: ComputerPlayer;
  undoable?: boolean;
  /** A shot to have lined up at `start`. */
  firstAim?: Shot;
  /** The full one by default. */
  longestGuide?: Guide;
  /** Hears of every action and undo before it is shown, so that closing the page mid-shot loses nothing. */
  onChange?(steps: Step[], latest: Match): void;
};

/** A match played on this device alone. */
export class LocalSession implements Session {
  readonly timeline: Timeline;
  readonly seats: ReadonlySignal<readonly SeatInfo[]>;
  readonly controlled: ReadonlySignal<readonly number[]>;
  readonly viewpoint: ReadonlySignal<number>;
  readonly longestGuide: ReadonlySignal<Guide>;
  readonly aim = signal<Aim | null>(null);
  readonly suggested: Session['suggested'];
  readonly undo: Session['undo'];
  readonly redo: Session['redo'];

  readonly #options: LocalSessionOptions;
  readonly #steps: Signal<Step[]>;
  /** The next to be redone is first. */
  readonly #undone = signal<Step[]>([]);

  constructor(options: LocalSessionOptions) {
    const { start, steps = [], seats, viewpoint = 0, computer, undoable } = options;
    this.#options = options;
    this.#steps = signal(steps);
    this.timeline = new Timeline(steps.at(-1)?.after ?? start, steps.at(-1));
    this.seats = signal(seats);
    this.controlled = signal([...seats.keys()].filter((seat) => !computer?.seats.includes(seat)));
    this.viewpoint = signal(viewpoint);
    this.longestGuide = signal(options.longestGuide ?? 'full');
    this.suggested = options.firstAim && { seq: start.seq, shot: options.firstAim };
    if (!undoable) return;
    this.undo = { available: computed(() => this.#steps.value.length > 0), run: () => this.#takeBack() };
    this.redo = { available: computed(() => this.#undone.value.length > 0), run: () => this.#bringBack() };
  }

  /** Lets the computer, if there is one, take its turns. Returns the way to stop it. */
  run(): () => void {
    const { computer } = this.#options;
    if (!computer) return () => undefined;
    return seatComputer(computer, { timeline: this.timeline, aim: this.aim, act: (action) => this.act(action) });
  }

  /** An action that the rules refuse, such as a second tap on Shoot, changes nothing. */
  act(action: Action): void {
    const taken = takeStep(this.timeline.latest.peek(), action);
    if (!taken.ok) return;
    const { step } = taken;
    this.#undone.value = [];
    this.#keep([...this.#steps.peek(), step], step.after);
    this.timeline.push(step);
  }

  #takeBack(): void {
    const steps = this.#steps.peek();
    const undone = steps.at(-1);
    if (!undone) return;
    this.#undone.value = [undone, ...this.#undone.peek()];
    this.#keep(steps.slice(0, -1), undone.before);
    this.timeline.jump(undone.before, steps.at(-2));
  }

  #bringBack(): void {
    const [step, ...later] = this.#undone.peek();
    if (!step) return;
    this.#undone.value = later;
    this.#keep([...this.#steps.peek(), step], step.after);
    this.timeline.jump(step.after, step);
  }

  #keep(steps: Step[], latest: Match): void {
    this.#steps.value = steps;
    this.#options.onChange?.(steps, latest);
  }
}
