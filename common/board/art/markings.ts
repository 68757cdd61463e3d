import { around, disc, fill, type Pen, petal, ring, stroke, through } from './pen.ts';
import type { Look } from './themes.ts';

function paintBaseline(pen: Pen, { ink, accent, baseline, halfBaseline, baseCircle }: Look): void {
  const outer = baseline + baseCircle - 0.9;
  const inner = baseline - baseCircle;
  through(pen, -halfBaseline, outer, halfBaseline, outer);
  stroke(pen, ink, 3.4);
  through(pen, -halfBaseline, inner, halfBaseline, inner);
  stroke(pen, ink, 1.6);
  for (const x of [-halfBaseline, halfBaseline]) {
    ring(pen, x, baseline, baseCircle, ink, 1.6);
    disc(pen, x, baseline, 11, `${accent}d8`);
  }
}

/** Drawn down the y axis, and turned to point at a pocket. */
function paintArrow(pen: Pen, { ink, accent, pocket, pocketAt, trim }: Look): void {
  const tip = Math.round(Math.SQRT2 * pocketAt - pocket) - 37;
  const curl = 186;
  const radius = 32;
  through(pen, 0, curl - radius, 0, tip - 10);
  stroke(pen, ink, 1.4);
  through(pen, 0, tip, 5.5, tip - 18, 0, tip - 13, -5.5, tip - 18);
  fill(pen, ink);

  pen.translate(0, curl);
  const gap = 0.75;
  pen.beginPath();
  pen.arc(0, 0, radius, Math.PI / 2 + gap, Math.PI / 2 - gap);
  stroke(pen, ink, 1.4);
  for (const hand of [-1, 1]) {
    pen.save();
    pen.scale(hand, 1);
    pen.rotate(-gap);
    through(pen, -8, radius - 1, 4, radius - 4.5, 1.5, radius, 4, radius + 4);
    fill(pen, ink);
    pen.restore();
  }
  if (trim === 'plain') return;
  around(
    pen,
    4,
    () => {
      petal(pen, 0, 12, 6);
      fill(pen, accent);
    },
    0.5,
  );
}

function paintRosette(pen: Pen, { ink, accent, centreCircle, outerCircle }: Look): void {
  ring(pen, 0, 0, outerCircle - 10, ink, 1);
  around(pen, 32, (i) => disc(pen, 0, outerCircle - 5.3, 1.7, i % 2 ? ink : accent));
  // The petals are faint, since coins spend most of a board standing on them.
  around(
    pen,
    8,
    () => {
      petal(pen, 34, 66, 12);
      pen.globalAlpha *= 0.14;
      fill(pen, ink);
    },
    0.5,
  );
  around(pen, 8, () => {
    petal(pen, centreCircle, 74, 23);
    pen.globalAlpha *= 0.42;
    stroke(pen, ink, 1);
    petal(pen, 28, 63, 11);
    fill(pen, accent);
  });
}

/** The lines printed on the playing surface. They let a little grain through, as ink does. */
export function paintMarkings(pen: Pen, look: Look): void {
  pen.globalAlpha = 0.84;
  around(pen, 4, () => paintBaseline(pen, look));
  around(pen, 4, () => paintArrow(pen, look), 0.5);
  ring(pen, 0, 0, look.outerCircle, look.ink, 2.6);
  if (look.trim !== 'plain') paintRosette(pen, look);
  // Paler than the queen, so that an empty centre is not taken for her.
  disc(pen, 0, 0, 11.5, `${look.accent}99`);
  ring(pen, 0, 0, look.centreCircle, look.ink, 1.4);
  pen.globalAlpha = 1;
}
