import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { demoText } from '../../core/text/demo.ts';
import type { DemoPhone } from './demo-match.ts';
import type { Report } from './report.ts';

/** The narrowest screen that the app is laid out for. With less room than this, a phone is drawn smaller. */
const NARROWEST = 320;

/** Where there is room for only one, the one that is `picked` is shown. */
type PhoneProps = { phone: DemoPhone; picked: boolean; onReport(report: Report): void };

/** The match's own page in a frame, let in by a ticket as it would be in a host app. */
export function Phone({ phone, picked, onReport }: PhoneProps): VNode {
  const glass = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  const [scale, setScale] = useState(1);
  useLayoutEffect(() => {
    const hear = ({ source, origin, data }: MessageEvent<Report | null>): void => {
      const isFromPhone = source === frame.current?.contentWindow && origin === location.origin;
      if (isFromPhone && data?.type === 'demo-report') onReport(data);
    };
    const sizes = new ResizeObserver(([{ contentRect }]) => setScale(Math.min(1, contentRect.width / NARROWEST) || 1));
    sizes.observe(glass.current as HTMLElement);
    addEventListener('message', hear);
    return () => {
      sizes.disconnect();
      removeEventListener('message', hear);
    };
  }, []);
  const title = demoText.phone({ name: phone.name });
  return (
    <figure class={`demo-phone ${picked ? 'picked' : ''}`}>
      <figcaption>{title}</figcaption>
      <div ref={glass} class="demo-glass">
        <iframe ref={frame} title={title} src={phone.url} style={{ '--scale': scale }} data-demo-phone />
      </div>
    </figure>
  );
}
