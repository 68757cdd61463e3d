import { effect, type Signal, untracked } from '@preact/signals';
import { fromView, sizesOf } from '../../common/board/geometry.ts';
import { Renderer } from '../../common/board/renderer.ts';
import type { Fine, Path, Point, Scene, Stroke } from '../../common/board/scene.ts';
import { type Piece, type Shot, type Side, UNIT } from '../../shared-sim/index.ts';
import type { BoardStyle } from '../core/storage/preferences.ts';
import { prefersCalm } from '../core/ui/appearance.ts';
import { giveFeedback, type Senses } from './feedback.ts';
import type { Controller } from './input/controller.ts';
import { listen } from './input/listen.ts';
import { Placing } from './input/placing.ts';
import { Shooting } from './input/shooting.ts';
import { Animation } from './scene/animation.ts';
import { glide } from './scene/glide.ts';
import { guideFor, openingOf, pathsOf } from './scene/guide.ts';
import type { BoardOptions, PlaceInput, Playback, ShotInput } from './scene/types.ts';

export type BoardState = BoardOptions &
  Senses & {
    style: BoardStyle;
    aim: Signal<Shot>;
    spot: Signal<Point>;
    fine: Signal<Fine>;
    linesUp?: boolean;
    typed?: boolean;
    /** The board keeps this up to date: why the striker or coin cannot be played from where it is. */
    problem: Signal<string | null>;
  };

const FRAME_SECONDS = 1 / 60;
/** After a stall the animation carries on from where it was, rather than leaping ahead. */
const LONGEST_FRAME_SECONDS = 0.1;
const TURN_MS = 650;
/** Beyond this a canvas costs memory and shows no more. */
const MOST_PIXELS = 2400;

type Playing = { playback: Playback; animation: Animation; time: number; over: boolean };

function samePieces(a: Piece[], b: Piece[]): boolean {
  return a.length === b.length && a.every(({ id, x, y }, i) => id === b[i].id && x === b[i].x && y === b[i].y);
}

/** The board widget: told what to show and what to ask for, it reports a shot or a spot. It draws only on a change. */
export class Board {
  readonly #root: HTMLElement;
  readonly #stage: HTMLElement;
  readonly #renderer: Renderer;
  readonly #life = new AbortController();
  readonly #interrupt: () => void;
  #state: BoardState;
  #controller: Controller | null = null;
  #stopWatching = (): void => {};
  #playing: Playing | null = null;
  /** A pull that has been let go. Judging it takes a slow phone several frames, so one is drawn first. */
  #letGo: Stroke | null = null;
  #paths: Path[] = [];
  #shownShot: Shot | null = null;
  /** In CSS pixels. Kept, since asking for it in a frame would force a layout. */
  #width = 0;
  #frame = 0;
  #lastFrameAt: number | null = null;

  /** `root` holds one stage, which holds two canvases. An ancestor with `data-pull-area` takes pulls and keys too. */
  constructor(root: HTMLElement, state: BoardState) {
    const [surface, pieces] = root.querySelectorAll('canvas');
    const { signal } = this.#life;
    this.#root = root;
    this.#width = root.getBoundingClientRect().width;
    this.#stage = surface.parentElement as HTMLElement;
    this.#renderer = new Renderer(surface, pieces);
    this.#state = { ...state, playback: null, paths: null, input: null };
    this.#interrupt = listen(
      root.closest<HTMLElement>('[data-pull-area]') ?? root,
      {
        controller: () => (this.#letGo ? null : this.#controller),
        isTyped: () => this.#state.typed ?? false,
        letsScroll: () => getComputedStyle(root).touchAction !== 'none',
        locator: () => this.#locator(),
        onActivity: (primary) => this.#onActivity(primary),
        takeKeys: () => this.#takeKeys(),
      },
      signal,
    );
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#invalidate();
    });
    sizes.observe(root);
    signal.addEventListener('abort', () => sizes.disconnect());
    // Zooming, or moving to another screen, changes the pixel ratio and not the element's size.
    window.addEventListener('resize', () => this.#invalidate(), { signal });
    // A phone short of memory wipes the canvases of an app in the background.
    const repaint = (): void => {
      this.#renderer.release();
      this.#invalidate();
    };
    root.addEventListener('contextrestored', repaint, { signal, capture: true });
    // A hidden tab gets no frames, so a shot in flight is taken to its end.
    document.addEventListener('visibilitychange', () => document.hidden && this.skip(), { signal });
    this.update(state);
  }

  update(state: BoardState): void {
    const before = this.#state;
    this.#state = state;
    const { playback, paths, input, view = 0 } = state;
    if (playback !== before.playback) {
      this.#playing = playback
        ? { playback, animation: new Animation(playback, prefersCalm()), time: 0, over: false }
        : null;
    }
    if (paths !== before.paths) this.#paths = paths ? pathsOf(paths) : [];

    const asking = ({ input, playback }: BoardState): unknown =>
      playback || !input ? null : input.type === 'shot' ? input.side : input.type;
    const moved = state.table !== before.table || !samePieces(state.pieces, before.pieces);
    if (asking(state) !== asking(before) || (input && moved) || state.question !== before.question) this.#ask();
    if (view !== (before.view ?? 0)) this.#turn(view - (before.view ?? 0));

    const drawn = ['playback', 'paths', 'view', 'style', 'paused', 'shownAim', 'input', 'linesUp'] as const;
    if (moved || drawn.some((key) => state[key] !== before[key])) this.#invalidate();
  }

  /** Takes the playback to its end at once. */
  skip(): void {
    this.#reportLetGo();
    const playing = this.#playing;
    if (!playing || playing.over || this.#state.paused) return;
    playing.time = playing.animation.duration;
    this.#invalidate();
    this.#finish(playing);
  }

  destroy(): void {
    this.#reportLetGo();
    this.#life.abort();
    this.#stopWatching();
    cancelAnimationFrame(this.#frame);
    this.#renderer.release();
  }

  #reportLetGo(): void {
    const stroke = this.#letGo;
    if (!stroke) return;
    this.#letGo = null;
    this.#invalidate();
    this.#state.onShot?.(stroke.shot);
  }

  #ask(): void {
    this.#letGo = null;
    this.#stopWatching();
    this.#interrupt();
    const { aim, fine } = this.#state;
    fine.value = null;
    aim.value = { ...aim.peek(), angle: 0, power: 0 };
    const controller = untracked(() => this.#createController());
    this.#controller = controller;
    // Reading the problem subscribes to the aim or the spot, whoever moves it.
    this.#stopWatching = effect(() => {
      this.#state.problem.value = controller?.problem() ?? null;
      void fine.value;
      this.#invalidate();
    });
  }

  #createController(): Controller | null {
    const { table, input, playback, pieces, firstAim, aim, spot, fine } = this.#state;
    if (!input || playback) return null;
    const view = (): Side => this.#state.view ?? 0;
    if (input.type === 'place') {
      const onPlace = (at: Point): void => this.#state.onPlace?.(at);
      return new Placing({ input: () => this.#state.input as PlaceInput, view, table, spot, onPlace });
    }
    return new Shooting({
      input: () => this.#state.input as ShotInput,
      linesUp: () => this.#state.linesUp ?? false,
      scale: () => (2 * sizesOf(table).extent * UNIT) / this.#width,
      onShot: (shot) => this.#state.onShot?.(shot),
      onLetGo: (shot) => {
        this.#letGo = { table, pieces, side: input.side, shot };
        this.#invalidate();
      },
      view,
      table,
      pieces,
      firstAim,
      aim,
      fine,
    });
  }

  #onActivity(primary: boolean): void {
    for (const turning of this.#stage.getAnimations()) turning.finish();
    if (this.#controller && primary) this.#takeKeys();
    if (primary) this.skip();
  }

  #takeKeys(): void {
    if (!this.#root.contains(document.activeElement)) this.#root.focus({ preventScroll: true, focusVisible: false });
  }

  #locator(): (screen: Point) => Point {
    const { left, top, width } = this.#root.getBoundingClientRect();
    const { extent } = sizesOf(this.#state.table);
    const scale = (2 * extent) / width;
    return ({ x, y }) =>
      fromView({ x: (x - left) * scale - extent, y: (y - top) * scale - extent }, this.#state.view ?? 0);
  }

  /** The new view is drawn at once, and swung into place from where the old one was. */
  #turn(quarters: number): void {
    this.#interrupt();
    if (prefersCalm()) return;
    const degrees = -90 * (((quarters + 5) % 4) - 1);
    const keyframes = Array.from({ length: 25 }, (_, i) => {
      const angle = (degrees * (1 - i / 24) * Math.PI) / 180;
      // Shrunk just enough for its corners to stay inside the square.
      return { transform: `rotate(${angle}rad) scale(${1 / (1 + 0.36 * Math.abs(Math.sin(2 * angle)))})` };
    });
    this.#stage.animate(keyframes, { duration: TURN_MS, easing: 'ease-in-out' });
  }

  #invalidate(): void {
    this.#frame ||= requestAnimationFrame((now) => this.#drawFrame(now));
  }

  #drawFrame(now: number): void {
    this.#frame = 0;
    // The first frame of a shot already shows it moving.
    const elapsed = this.#lastFrameAt === null ? FRAME_SECONDS : (now - this.#lastFrameAt) / 1000;
    const seconds = Math.min(elapsed, LONGEST_FRAME_SECONDS);
    const gliding = this.#glide(seconds);
    const playing = this.#advance(seconds);

    const pixels = Math.min(MOST_PIXELS, Math.round(this.#width * devicePixelRatio));
    if (pixels > 0) {
      this.#renderer.prepare(this.#state.table, this.#state.style, pixels);
      this.#renderer.draw({ ...this.#scene(), paths: this.#paths }, this.#state.view ?? 0);
    }
    this.#lastFrameAt = gliding || playing ? now : null;
    if (gliding || playing) this.#invalidate();
    if (!this.#letGo) return;
    // The playback goes on from this frame, which is on its way to the screen by the time that the timer fires.
    this.#lastFrameAt = now - FRAME_SECONDS * 1000;
    setTimeout(() => this.#reportLetGo());
  }

  /** Moves the playback on, and says whether it needs another frame. */
  #advance(seconds: number): boolean {
    const playing = this.#playing;
    const { paused, speed = 1 } = this.#state;
    if (!playing || playing.over || paused) return false;
    const { duration, impacts } = playing.animation;
    const from = playing.time;
    playing.time = Math.min(duration, from + seconds * speed);
    const struck = impacts.filter(({ time }) => time >= from && time < playing.time);
    // Just after the frame, so that starting sounds never holds it up.
    if (struck.length > 0) setTimeout(() => giveFeedback(struck, this.#state));
    if (playing.time >= duration) this.#finish(playing);
    return !playing.over;
  }

  #finish(playing: Playing): void {
    playing.over = true;
    this.#state.onPlayed?.(playing.playback);
  }

  /** Moves the shown aim on, and says whether it needs another frame. */
  #glide(seconds: number): boolean {
    const target = this.#state.shownAim?.shot ?? null;
    this.#shownShot = target && this.#shownShot ? glide(this.#shownShot, target, seconds) : target;
    return this.#shownShot !== target;
  }

  #scene(): Scene {
    if (this.#playing) return this.#playing.animation.sceneAt(this.#playing.time);
    if (this.#letGo) return { figures: openingOf(this.#letGo, FRAME_SECONDS) };
    const { table, pieces, shownAim, aim } = this.#state;
    const shot = this.#shownShot;
    // A suggestion gives way as soon as the player lines up a shot of their own.
    if (!shownAim || !shot || (this.#controller && aim.peek().power > 0)) {
      return { figures: pieces, ...this.#controller?.scene() };
    }
    const { side } = shownAim;
    const guide = shownAim.guide && shot === shownAim.shot ? guideFor({ table, pieces, side, shot }, 'full') : null;
    return { figures: pieces, cue: { side, shot, state: 'theirs', guide } };
  }
}
