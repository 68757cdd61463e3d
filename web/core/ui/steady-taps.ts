// A tap does what its label said when the finger came down, or nothing.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** About as long as it takes to see that a button has changed and hold back a finger that is on its way. */
const SETTLE_MS = 500;

type Gone = { meaning: string; box: DOMRect; at: number };

let gone: Gone[] = [];
/** Buttons that have changed, until the first press after they have settled. */
const unsettled = new Map<Element, Animation>();

const controlAt = ({ target }: Event): Element | null => (target as Element).closest('button, a');

function meaningOf(control: Element): string {
  return control.getAttribute('href') ?? control.getAttribute('aria-label') ?? control.textContent ?? '';
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function recentlyGone(): Gone[] {
  gone = gone.filter(({ at }) => performance.now() - at < SETTLE_MS);
  return gone;
}

/** A button whose label changes, or that takes the place of another, takes no tap for a moment. Keys are not held up. */
export function useSettling<Control extends HTMLElement>(): RefObject<Control | null> {
  const ref = useRef<Control>(null);
  const last = useRef<{ control: Control; meaning: string } | null>(null);
  useLayoutEffect(() => {
    const control = ref.current as Control;
    const meaning = meaningOf(control);
    const hasChanged = last.current
      ? last.current.meaning !== meaning
      : recentlyGone().some((old) => old.meaning !== meaning && overlap(old.box, control.getBoundingClientRect()));
    last.current = { control, meaning };
    if (hasChanged) unsettled.set(control, control.animate({ pointerEvents: ['none', 'none'] }, SETTLE_MS));
  });
  useLayoutEffect(
    () => () => {
      if (!last.current) return;
      const { control, meaning } = last.current;
      unsettled.delete(control);
      recentlyGone().push({ meaning, box: control.getBoundingClientRect(), at: performance.now() });
    },
    [],
  );
  return ref;
}

/** Drops a tap on any button or link that is not what the finger came down on, or that had not yet settled then. */
export function dropStrayTaps(): void {
  /** What the finger came down on: null if that was no control. */
  let pressed: string | null | undefined;
  function press(event: PointerEvent): void {
    const control = controlAt(event);
    pressed = control && meaningOf(control);
    for (const [button, pause] of unsettled) if (pause.playState !== 'running') unsettled.delete(button);
  }
  function forget(): void {
    pressed = undefined;
  }
  function tap(event: MouseEvent): void {
    const control = controlAt(event);
    const meaning = pressed;
    forget();
    // A key clicks with no detail, and a screen reader with no press.
    if (!control || event.detail === 0 || meaning === undefined) return;
    if (!unsettled.has(control) && (meaning === null || meaning === meaningOf(control))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener('pointerdown', press, { capture: true });
  addEventListener('pointercancel', forget, { capture: true });
  addEventListener('click', tap, { capture: true });
}
