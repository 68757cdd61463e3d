import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Fine, Point } from '../../../common/board/scene.ts';
import type { Action, FailureCode, GreatKind, Match, Result, Shot, Side, Table } from '../../../shared-sim/internal.ts';
import { checkPlace, checkPlacement, sideOf, tableOf } from '../../../shared-sim/internal.ts';
import type { BoardInput } from '../../board/scene/types.ts';
import { GUIDES, type Guide, preferences } from '../../core/storage/preferences.ts';
import { playText } from '../../core/text/play.ts';
import type { Session } from '../session/session.ts';
import { noticeGreatShots } from './great-shot.ts';
import { Presenter } from './presenter.ts';

const BLOCKED: Partial<Record<FailureCode, string>> = playText.blocked;

function problemIn(result: Result<object>): string | null {
  return result.ok ? null : (BLOCKED[result.code] ?? result.message);
}

function inputFor(match: Match, guide: Guide): BoardInput {
  const { placing, turn, setup } = match;
  if (placing) return { type: 'place', id: placing.coins[0], check: ({ x, y }) => problemIn(checkPlace(match, x, y)) };
  const check = (placement: number): string | null => problemIn(checkPlacement(match, placement));
  return { type: 'shot', side: sideOf(turn, setup.seats), guide, check };
}

/** What the parts of the play screen share: the session as it stands on screen, and the shot being lined up. */
export class PlayModel {
  readonly session: Session;
  readonly table: Table;
  readonly presenter: Presenter;
  readonly aim: Signal<Shot> = signal({ placement: 0, angle: 0, power: 0 });
  readonly spot: Signal<Point> = signal({ x: 0, y: 0 });
  readonly fine: Signal<Fine> = signal(null);

  /** The seat addressed as "you": none on a shared device, or for someone watching. */
  readonly you: ReadonlySignal<number | null>;
  readonly names: ReadonlySignal<string[]>;
  readonly view: ReadonlySignal<Side>;
  /** The preferred guide, cut to what the match allows. */
  readonly guide: ReadonlySignal<Guide>;
  /** What the board asks for; null unless this device may act now. */
  readonly input: ReadonlySignal<BoardInput | null>;
  /** The shot that is lined up for the player as the turn starts, if there is one. */
  readonly firstAim: ReadonlySignal<Shot | undefined>;
  /** Whether a shot waits for Shoot whatever the player prefers. One lined up for them must, or a finger could not play it. */
  readonly linesUp: ReadonlySignal<boolean>;
  /** What was great about the newest step whose outcome has been seen, if anything. */
  readonly great: ReadonlySignal<GreatKind | undefined>;

  /** The seq at which another player's aim was last seen. */
  #aimSeenAt = -1;

  constructor(session: Session) {
    const { timeline, controlled } = session;
    this.session = session;
    this.table = tableOf(timeline.shown.peek().setup);
    this.presenter = new Presenter(
      timeline,
      ({ missed, action, before }) =>
        !missed && (controlled.peek().includes(action.seat) || this.#aimSeenAt === before.seq),
    );
    this.great = noticeGreatShots(this.presenter.described);
    this.you = computed(() => (controlled.value.length === 1 ? controlled.value[0] : null));
    this.names = computed(() => session.seats.value.map(({ name }) => name));
    this.view = computed(() => {
      const match = timeline.shown.value;
      const shared = controlled.value.length > 1 && controlled.value.includes(match.turn);
      return sideOf(shared && preferences.turnBoard.value ? match.turn : session.viewpoint.value, match.setup.seats);
    });
    this.guide = computed(
      () => GUIDES[Math.min(GUIDES.indexOf(preferences.guide.value), GUIDES.indexOf(session.longestGuide.value))],
    );
    const { suggested } = session;
    this.firstAim = computed(() => (suggested?.seq === timeline.shown.value.seq ? suggested.shot : undefined));
    this.linesUp = computed(() => this.firstAim.value !== undefined);
    const mayAct = computed(() => {
      const { result, turn } = timeline.shown.value;
      return timeline.settled.value && !result && !session.locked?.value && controlled.value.includes(turn);
    });
    this.input = computed(() => (mayAct.value ? inputFor(timeline.shown.value, this.guide.value) : null));
  }

  noteAimSeen(): void {
    this.#aimSeenAt = this.session.timeline.shown.peek().seq;
  }

  /** Whether the shot or spot as it stands could be played. */
  ready(): boolean {
    const input = this.input.value;
    if (!input) return false;
    return !(input.type === 'place' ? input.check(this.spot.value) : input.check?.(this.aim.value.placement));
  }

  /** Plays the shot or spot as it stands, if it can be played. */
  commit(): void {
    if (!this.ready()) return;
    const seat = this.session.timeline.shown.peek().turn;
    const action: Action =
      this.input.peek()?.type === 'place'
        ? { seat, type: 'place', ...this.spot.peek() }
        : { seat, type: 'shot', ...this.aim.peek() };
    if (action.type === 'shot') preferences.hintSeen.value = true;
    this.session.act(action);
  }
}

export type PlayPart = { model: PlayModel };

/** All that the controls of a shot need, which a board with no match behind it can give too. */
export type ShotPart = { model: Pick<PlayModel, 'aim' | 'fine' | 'input' | 'view' | 'linesUp' | 'ready' | 'commit'> };

/** Gives the keys to the board, without the ring that would puzzle someone playing by touch. */
export function focusBoard(): void {
  document.querySelector<HTMLElement>('.table .board')?.focus({ preventScroll: true, focusVisible: false });
}
