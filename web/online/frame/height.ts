/** What the full layout has above and below the board, and the widest board that is worth asking room for. */
const AROUND_BOARD = 260;
const LARGEST_BOARD = 560;

/** It must not depend on the frame's height, or a host that grants it would be asked for another. */
function wantedHeight(): number {
  const body = document.querySelector<HTMLElement>('.screen-body');
  if (!body) return Math.min(innerWidth, LARGEST_BOARD) + AROUND_BOARD;
  // A screen is stretched to fill the frame, so it is measured for a moment at its own height.
  const screen = body.parentElement as HTMLElement;
  screen.style.minHeight = '0';
  const { height } = screen.getBoundingClientRect();
  screen.style.minHeight = '';
  return Math.ceil(height);
}

/** Calls `listener` now, and whenever the page's content or width may have changed. Returns the way to stop. */
export function watchHeight(listener: (height: number) => void): () => void {
  let [width, most] = [innerWidth, 0];
  let screen: Element | null = null;
  function measure(): void {
    const shown = document.querySelector('.screen, .table');
    if (!shown) return;
    if (shown !== screen || width !== innerWidth) [screen, width, most] = [shown, innerWidth, 0];
    // One screen at one width only ever asks for more, which settles where styles do differ by the frame's height.
    most = Math.max(most, wantedHeight());
    listener(most);
  }
  const changes = new MutationObserver(measure);
  changes.observe(document.body, { childList: true, subtree: true });
  addEventListener('resize', measure);
  measure();
  return () => {
    changes.disconnect();
    removeEventListener('resize', measure);
  };
}
