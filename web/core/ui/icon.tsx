import type { VNode } from 'preact';

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const RING = circle(12, 12, 9);
const MICROPHONE = 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21';

/** Strokes on a 24 × 24 grid. */
const PATHS = {
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  down: 'M5 9l7 7 7-7',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l4.5 4.5L19 7',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  more: circle(5, 12, 1) + circle(12, 12, 1) + circle(19, 12, 1),
  home: 'M4 11l8-7 8 7v9h-5v-6H9v6H4z',
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${circle(15, 7, 2.5)}${circle(9, 17, 2.5)}`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.8.5-1.1 1-1.1 1.8M12 16.8v.1`,
  info: `${RING}M12 11v5.5M12 7.6v.1`,
  warning: 'M12 4l9 16H3zM12 10v4.5M12 17.2v.1',
  offline: 'M3 9.5a14 14 0 0 1 18 0M6.5 13.5a9 9 0 0 1 11 0M12 18v.1M4 3.5l16 17',
  clock: `${RING}M12 7v5l3 2`,
  mail: 'M3 6h18v12H3zM3 7l9 6.5L21 7',
  bell: 'M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10 20.5h4',
  people: `${circle(9, 8.5, 3.5)}M2.5 20a6.5 5.5 0 0 1 13 0M16 5.2a3.5 3.5 0 0 1 0 6.6M18 15c2 .8 3.5 2.5 3.5 5`,
  invite: `${circle(9.5, 8, 4)}M2.5 20.5a7 6 0 0 1 14 0M19 7v6M16 10h6`,
  computer: `M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V5M9 13v2M15 13v2${circle(12, 4, 1)}`,
  phone: 'M8.5 3h7a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 18h2',
  target: RING + circle(12, 12, 5) + circle(12, 12, 1),
  bolt: 'M13 3L5 13.5h6L10.5 21 19 10h-6z',
  trophy: 'M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 4.5 3.5 5M17 6h3c0 3-1 4.5-3.5 5M12 14v6M8 20h8',
  crown: 'M4 8l4.5 4L12 5l3.5 7L20 8l-1.5 10h-13z',
  code: 'M10 4L8 20M16 4l-2 16M5 9h15M4 15h15',
  key: `${circle(8, 15, 4)}M11 12l8-8M16 7l3 3`,
  link: 'M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11',
  share: 'M12 15V3.5M8 7l4-4 4 4M7 11H5v9h14v-9h-2',
  copy: 'M9 9h11v11H9zM5.5 15H4V4h11v1.5',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  file: 'M6 3h8l5 5v13H6zM14 3v5h5',
  trash: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  eye: `M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0z${circle(12, 12, 2.5)}`,
  smile: `${RING}M8.5 14a4 4 0 0 0 7 0M9 9.5v.5M15 9.5v.5`,
  chat: 'M4 5h16v11h-9l-4 4v-4H4z',
  send: 'M12 19V5M6 11l6-6 6 6',
  book: 'M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13',
  bulb: 'M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 20.5h4',
  play: 'M8 5l11 7-11 7z',
  pause: 'M8.5 5v14M15.5 5v14',
  previous: 'M18 6l-9 6 9 6zM6 6v12',
  next: 'M6 6l9 6-9 6zM18 6v12',
  undo: 'M8 5L4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  redo: 'M16 5l4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4',
  again: 'M19.5 13a7.5 7.5 0 1 1-2.2-6.3L20 9M20 4v5h-5',
  call: 'M5.5 4h3L10 8.5 8 10a11.5 11.5 0 0 0 6 6l1.5-2 4.5 1.5v3a1.5 1.5 0 0 1-1.5 1.5A15 15 0 0 1 4 5.5 1.5 1.5 0 0 1 5.5 4z',
  hangUp: 'M2.5 12.5a14 14 0 0 1 19 0l-1.5 3.5-4-1.5V12a12 12 0 0 0-8 0v2.5L4 16z',
  microphone: MICROPHONE,
  muted: `${MICROPHONE}M4 3.5l16 17`,
};

export type IconName = keyof typeof PATHS;

const POINTS_ALONG_TEXT: IconName[] = ['back', 'forward', 'undo', 'redo'];

/** Decoration only: what it stands for must be said in text beside it. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={POINTS_ALONG_TEXT.includes(name) ? 'icon mirrors' : 'icon'} viewBox="0 0 24 24" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="1.9"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
