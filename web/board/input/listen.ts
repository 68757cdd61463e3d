import type { Point } from '../../../common/board/scene.ts';
import type { Command, Controller, Gesture, Touch } from './controller.ts';

const COMMANDS: Record<string, Command> = {
  arrowleft: 'left',
  arrowright: 'right',
  arrowup: 'up',
  arrowdown: 'down',
  w: 'up',
  s: 'down',
  a: 'anticlockwise',
  d: 'clockwise',
  ' ': 'confirm',
  enter: 'confirm',
  escape: 'cancel',
};

/** Inside the area, these keep their own presses and keys. */
const FIELDS = 'input, select, textarea, label, dialog';
/** These keep their presses, and the keys that press them. */
const BUTTONS = 'button, a, summary';
/** Marks a part of the area where no pull starts. */
const NO_PULL = `${FIELDS}, ${BUTTONS}, [data-no-pull]`;
/** Marks a control that hands its keys to the board. */
const SHARES_KEYS = '[data-board-keys]';

/** Gives the way from a point of the screen to the point of the board under it, as things are laid out now. */
type Locator = () => (screen: Point) => Point;

type Pressable = { press(touch: Touch, event: PointerEvent): Gesture | null; locator: Locator };

type Listener = {
  controller(): Controller | null;
  /** Whether the choice is made in fields outside the board, which a stray touch or Escape must not undo. */
  isTyped(): boolean;
  /** Whether a swipe over the board scrolls the page. */
  letsScroll(): boolean;
  locator: Locator;
  /** Any press or key, before the controller hears of it. `primary` is a press or a confirming key. */
  onActivity(primary: boolean): void;
  /** Asks for the keyboard's focus to go to the board. */
  takeKeys(): void;
};

type Presses = { isHeld(): boolean; interrupt(): void };

function within(event: Event, selector: string): boolean {
  return !!(event.target as Element).closest(selector);
}

function commandOf({ key, code }: KeyboardEvent): Command | undefined {
  // Where a letter key types no Latin letter, go by where it is. Hebrew has an apostrophe on W, and Arabic a bracket on D.
  const name = code.startsWith('Key') && !/^\p{Script=Latin}$/u.test(key) ? code.slice('Key'.length) : key;
  return COMMANDS[name.toLowerCase()];
}

/** Turns an area's pointer events into gestures until `signal` aborts. Whatever interrupts the player cancels one. */
export function followPresses(area: HTMLElement, target: Pressable, signal: AbortSignal): Presses {
  let active: { pointerId: number; gesture: Gesture; touchOf(event: PointerEvent): Touch } | null = null;

  const interrupt = (): void => {
    const gesture = active?.gesture;
    active = null;
    gesture?.cancel();
  };
  const press = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    // Measured once, since asking at every move would force a layout.
    const locate = target.locator();
    const touchOf = ({ clientX: x, clientY: y, timeStamp: time }: PointerEvent): Touch => ({
      screen: { x, y, time },
      board: locate({ x, y }),
    });
    const gesture = target.press(touchOf(event), event);
    if (!gesture) return;
    active = { pointerId: event.pointerId, gesture, touchOf };
    area.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== active?.pointerId) return;
    // A busy page gets several moves as one. Their own times tell a creep from a sweep.
    const moves = event.getCoalescedEvents?.() ?? [];
    // A second mouse button, like a second finger, means "stop".
    if (event.buttons > 1) interrupt();
    else active.gesture.move((moves.length > 0 ? moves : [event]).map(active.touchOf));
  };
  const release = (event: PointerEvent): void => {
    if (event.pointerId !== active?.pointerId) return;
    const { gesture, touchOf } = active;
    active = null;
    gesture.release(touchOf(event));
  };

  area.addEventListener('pointerdown', press, { signal });
  area.addEventListener('pointermove', move, { signal });
  area.addEventListener('pointerup', release, { signal });
  // Or Chromium takes a quick letting go for a fling, and spends the next tap on stopping it.
  area.addEventListener('touchmove', (event) => active && event.preventDefault(), { signal, passive: false });

  // Captured on the window, so that a second finger counts wherever it lands.
  window.addEventListener('pointerdown', interrupt, { signal, capture: true });
  window.addEventListener('keydown', (event) => event.key === 'Escape' && interrupt(), { signal, capture: true });
  for (const type of ['pointercancel', 'blur', 'resize', 'orientationchange', 'pagehide']) {
    window.addEventListener(type, interrupt, { signal });
  }
  document.addEventListener('focusin', (event) => within(event, 'dialog') && interrupt(), { signal });
  document.addEventListener('visibilitychange', interrupt, { signal });
  screen.orientation?.addEventListener('change', interrupt, { signal });
  return { isHeld: () => active !== null, interrupt };
}

/** Hands an area's presses and keys to the board's controller. Returns a function that cancels the gesture in progress. */
export function listen(area: HTMLElement, listener: Listener, signal: AbortSignal): () => void {
  const press = (touch: Touch, event: PointerEvent): Gesture | null => {
    if (within(event, NO_PULL)) return null;
    const controller = listener.controller();
    listener.onActivity(true);
    return controller && !listener.isTyped()
      ? controller.press(touch, event.pointerType === 'touch' && listener.letsScroll())
      : null;
  };
  const presses = followPresses(area, { press, locator: listener.locator }, signal);

  const key = (event: KeyboardEvent): void => {
    const command = commandOf(event);
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    if (within(event, FIELDS) && !within(event, SHARES_KEYS)) return;
    if (command === 'cancel' && listener.isTyped()) return;
    const onButton = within(event, BUTTONS);
    if (onButton && (command === 'confirm' || command === 'cancel')) return;
    const controller = listener.controller();
    if (controller) event.preventDefault();
    if (controller && onButton) listener.takeKeys();
    // A held key must not skip one shot and then fire the next.
    if (presses.isHeld() || (command === 'confirm' && event.repeat)) return;
    listener.onActivity(command === 'confirm');
    controller?.command(command, event.shiftKey);
  };
  // A button that is clicked must not keep the keys. This comes first, so that a dialog that it opens returns them here.
  const click = (event: MouseEvent): void => {
    if (event.detail > 0 && within(event, BUTTONS) && !within(event, FIELDS)) listener.takeKeys();
  };
  area.addEventListener('keydown', key, { signal });
  area.addEventListener('click', click, { signal, capture: true });
  area.addEventListener('contextmenu', (event) => within(event, NO_PULL) || event.preventDefault(), { signal });
  return presses.interrupt;
}
