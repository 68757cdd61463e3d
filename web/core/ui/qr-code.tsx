import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { create } from 'qrcode';

/** The light border, in modules, that a camera needs. */
const QUIET_ZONE = 4;

/** Dark on light in every theme, since not every camera reads the reverse. It is as wide as its container. */
export function QrCode({ text, label }: { text: string; label: string }): VNode {
  const { size, path } = useMemo(() => {
    const { size, data } = create(text).modules;
    const squares = [...data].map((dark, at) => (dark ? `M${at % size} ${Math.floor(at / size)}h1v1h-1z` : ''));
    return { size: size + 2 * QUIET_ZONE, path: squares.join('') };
  }, [text]);
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} rx="2" fill="#fff" />
      <path d={path} transform={`translate(${QUIET_ZONE} ${QUIET_ZONE})`} fill="#1d1612" shape-rendering="crispEdges" />
    </svg>
  );
}
