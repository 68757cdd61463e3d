import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Long enough to go from placing the striker to pulling it. */
const BETWEEN_GESTURES_MS = 1500;

/** Notices above the board. While a shot is being aimed it keeps its height, so none that comes or goes moves the board. */
export function Banner({ children }: { children: ComponentChildren }): VNode {
  const banner = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = banner.current as HTMLElement;
    const stopper = new AbortController();
    const options = { signal: stopper.signal, capture: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const letGo = (): void => element.removeAttribute('data-held');
    function press({ target }: Event): void {
      clearTimeout(timer);
      if (!(target as Element).closest('.table-ground, .table-board, form.table-controls')) return;
      element.style.setProperty('--held', `${element.getBoundingClientRect().height}px`);
      element.setAttribute('data-held', '');
    }
    function lift(): void {
      clearTimeout(timer);
      timer = setTimeout(letGo, BETWEEN_GESTURES_MS);
    }
    addEventListener('pointerdown', press, options);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, lift, options);
    addEventListener('resize', letGo, options);
    return () => stopper.abort();
  }, []);
  return (
    <div ref={banner} class="table-banner-room">
      <div class="table-banner" data-no-pull>
        {children}
      </div>
    </div>
  );
}
