import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Gesture, Touch } from '../../board/input/controller.ts';
import { followPresses } from '../../board/input/listen.ts';
import { Slide, type Track } from '../../board/input/slide.ts';

type DragStripProps = {
  class: string;
  /** What a press at `x` pixels from the strip's middle takes hold of, if anything. */
  grip(x: number, width: number): Track | null;
  onChange(value: number, fine: boolean): void;
  children: ComponentChildren;
};

/** Takes the pointer from the slider inside it, so that a slow finger moves it finely. Keys still reach the slider. */
export function DragStrip(props: DragStripProps): VNode {
  const strip = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(() => {
    const area = strip.current as HTMLElement;
    const life = new AbortController();
    const press = ({ screen: start }: Touch): Gesture | null => {
      const { grip, onChange } = latest.current;
      const { left, width } = area.getBoundingClientRect();
      const track = grip(start.x - left - width / 2, width);
      if (!track) return null;
      const slide = new Slide(start, track);
      const before = slide.move(start);
      onChange(before, false);
      return {
        move: (touches) => onChange(touches.map(({ screen }) => slide.move(screen)).pop() ?? before, slide.fine),
        release: ({ screen }) => onChange(slide.lift(screen.time), false),
        cancel: () => onChange(before, false),
      };
    };
    followPresses(area, { press, locator: () => (point) => point }, life.signal);
    return () => life.abort();
  }, []);
  return (
    <div ref={strip} class={`drag-strip ${props.class}`}>
      {props.children}
    </div>
  );
}
