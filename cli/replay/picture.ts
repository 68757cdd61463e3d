// One shot as an SVG picture, in board units with side 0 at the bottom.
import { trace } from '../../shared-sim/index.ts';
import { sideOf } from '../../shared-sim/match/seats.ts';
import { type Point, turned } from '../../shared-sim/physics/frame.ts';
import * as table from '../../shared-sim/physics/table.ts';
import { colourOf } from '../../shared-sim/rules/coins.ts';
import type { Piece, Shot, Step, Trace } from '../../shared-sim/types.ts';
import { describeAction, describeOutcome } from './describe.ts';
import { type Attributes, element, type Markup } from './svg.ts';

const COLOURS = { queen: '#c62828', white: '#fffdf5', black: '#26221f', striker: '#1565c0' };
const WOOD = '#dfb87c';
const FRAME = '#4a2c17';

const HALF_SURFACE = table.HALF_BOARD / table.UNIT;
const HALF_FRAME = HALF_SURFACE + 24;
const CAPTION_HEIGHT = 64;
const QUARTERS = [0, 1, 2, 3];

function units(steps: number): number {
  return Number((steps / table.UNIT).toFixed(2));
}

function circle({ x, y }: Point, radius: number, style: Attributes = {}): Markup {
  return element('circle', { cx: units(x), cy: units(-y), r: units(radius), ...style });
}

function line(points: Point[], style: Attributes = {}): Markup {
  return element('polyline', { points: points.map(({ x, y }) => `${units(x)},${units(-y)}`).join(' '), ...style });
}

function board(): Markup[] {
  const centre = { x: 0, y: 0 };
  const baseline = [-1, 1].map((end) => ({ x: end * table.HALF_BASELINE, y: -table.BASELINE }));
  const baselines = QUARTERS.map((quarters) => baseline.map((end) => turned(end, quarters)));
  const pockets = QUARTERS.map((quarters) => turned({ x: table.POCKET_CENTRE, y: table.POCKET_CENTRE }, quarters));
  const side = 2 * HALF_SURFACE;
  return [
    element('rect', { x: -HALF_SURFACE, y: -HALF_SURFACE, width: side, height: side, fill: WOOD }),
    element('g', { fill: 'none', stroke: FRAME, 'stroke-opacity': 0.4 }, [
      circle(centre, table.CENTRE_CIRCLE_RADIUS),
      circle(centre, table.OUTER_CIRCLE_RADIUS),
      ...baselines.flatMap((ends) => [line(ends), ...ends.map((end) => circle(end, table.BASE_CIRCLE_RADIUS))]),
    ]),
    ...pockets.map((pocket) => circle(pocket, table.POCKET_RADIUS, { fill: '#120b06' })),
  ];
}

function disc(piece: Piece, style: Attributes = {}): Markup {
  const radius = piece.id === table.STRIKER ? table.STRIKER_RADIUS : table.COIN_RADIUS;
  return circle(piece, radius, { fill: COLOURS[colourOf(piece.id)], stroke: FRAME, ...style });
}

/** A piece goes straight from each contact to the next, so these points are its whole path. */
function pathOf(id: number, { frames, contacts }: Trace): Piece[] {
  const everywhere = [...frames[0], ...contacts.flatMap(({ pieces }) => pieces), ...frames[frames.length - 1]];
  return everywhere.filter((piece) => piece.id === id);
}

/** Faint where it started, solid where it stopped, and dashed where it dropped. */
function pieces(run: Trace): Markup[] {
  const paths = run.frames[0].map(({ id }) => pathOf(id, run));
  const moved = paths.filter((path) => path.some(({ x, y }) => x !== path[0].x || y !== path[0].y));
  const dropped = { 'fill-opacity': 0.6, stroke: COLOURS.white, 'stroke-dasharray': '4 3' };
  const stroke = { fill: 'none', 'stroke-width': 2, 'stroke-linejoin': 'round' };
  return [
    ...moved.map(([start]) => disc(start, { opacity: 0.3 })),
    ...moved.map((path) => line(path, { stroke: COLOURS[colourOf(path[0].id)], ...stroke })),
    ...paths.map((path) => disc(path[path.length - 1], run.pocketed.includes(path[0].id) ? dropped : {})),
  ];
}

export function pictureOf(step: Step, shot: Shot, name: string): string {
  const { before, action, after } = step;
  const run = trace(before.pieces, sideOf(action.seat, before.setup.seats), shot, before.setup.engine);
  const title = `Shot ${after.seq}, board ${before.boardNumber}: ${name}`;
  const [width, height] = [2 * HALF_FRAME, 2 * HALF_FRAME + CAPTION_HEIGHT];
  const viewBox = [-HALF_FRAME, -HALF_FRAME, width, height].join(' ');
  return element('svg', { xmlns: 'http://www.w3.org/2000/svg', viewBox, width, height, role: 'img' }, [
    element('title', {}, title),
    element('rect', { x: -HALF_FRAME, y: -HALF_FRAME, width, height, fill: FRAME }),
    ...board(),
    ...pieces(run),
    element('g', { fill: COLOURS.white, 'font-family': 'sans-serif', 'font-size': 14 }, [
      element('text', { x: -HALF_SURFACE, y: HALF_FRAME + 6, 'font-size': 20 }, title),
      element('text', { x: -HALF_SURFACE, y: HALF_FRAME + 28 }, describeAction(action)),
      element('text', { x: -HALF_SURFACE, y: HALF_FRAME + 48 }, describeOutcome(step)),
    ]),
  ]).xml;
}
