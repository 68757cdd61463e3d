// Plays on any page that shows the table, as a person would. Every way plays exactly the action it is given.
import type { Frame, Locator, Page } from 'playwright-core';
import { sizesOf, toView } from '../common/board/geometry.ts';
import {
  type Action,
  MAX_ANGLE,
  type Shot,
  type Side,
  STANDARD,
  strikerStart,
  turned,
} from '../shared-sim/internal.ts';
import { powerOfPull } from '../web/board/input/pull.ts';
import { drag, fingerOn, mouseOn, type Pointer, type Spot } from './pointer.ts';

/**
 * `touch` and `mouse` drag on the board. `precision` fills in the precision controls, and is the quickest;
 * `keyboard` reaches and fills them by keys alone. Each turns the controls on or off as it needs.
 */
export type Way = 'touch' | 'mouse' | 'precision' | 'keyboard';

/** A page, or a frame of one. */
type Surface = Page | Frame;

export type TableState = {
  /** Of the state on screen; during an animation, the one before it. */
  seq: number;
  hash: string;
  phase: 'idle' | 'playing' | 'result' | 'racking';
  asks: 'shot' | 'place' | 'nothing';
  view: Side;
  side: Side;
  aim: Shot;
  spot: Spot;
  turn: string;
  sentence: string;
};

function pageOf(surface: Surface): Page {
  return 'page' in surface ? surface.page() : surface;
}

export function tableState(surface: Surface): Promise<TableState> {
  return surface.locator('main.table').evaluate((table) => {
    const { seq, hash, phase, asks, view, side } = table.dataset;
    const { aim = '', spot = '' } = (table.querySelector('.aim-readout') as HTMLElement).dataset;
    const [placement, angle, power, x, y] = `${aim} ${spot}`.split(' ').map(Number);
    const [turn, sentence] = ['.status-turn', '.status-sentence'].map((part) =>
      table.querySelector(part)?.textContent?.replace(/[\u2068\u2069]/g, ''),
    );
    const sides = { view: Number(view), side: Number(side) };
    const lined = { aim: { placement, angle, power }, spot: { x, y } };
    return { seq: Number(seq), hash, phase, asks, ...sides, ...lined, turn, sentence } as TableState;
  });
}

async function reach(surface: Surface, selector: string, skip: boolean): Promise<TableState> {
  await surface.waitForFunction(
    ([wanted, skipping]) => {
      if (skipping) document.querySelector<HTMLElement>('.status-skip')?.click();
      return document.querySelector(wanted) !== null;
    },
    [`main.table${selector}`, skip] as const,
    // By the clock, since a page in the background gets no frames.
    { polling: 15 },
  );
  return tableState(surface);
}

/** Waits until the table rests at a seq, pressing Skip on the way unless `skip` is false. */
export function settled(surface: Surface, seq: number, { skip = true } = {}): Promise<TableState> {
  return reach(surface, `[data-phase="idle"][data-seq="${seq}"]`, skip);
}

/** Waits until this device may act, pressing Skip on the way. */
export function myTurn(surface: Surface): Promise<TableState> {
  return reach(surface, ':not([data-asks="nothing"])', true);
}

/** Presses Skip until `target` is visible: for a match's last shot, after which the table may be gone. */
export async function skipUntil(surface: Surface, target: Locator): Promise<void> {
  const deadline = Date.now() + 30_000;
  while (!(await target.isVisible()) && Date.now() < deadline) {
    await surface.evaluate(() => document.querySelector<HTMLElement>('.status-skip')?.click());
  }
  await target.waitFor({ timeout: 1000 });
}

export function boardOf(surface: Surface): Locator {
  return surface.getByRole('application', { name: 'Carrom board' });
}

/** Where a point of the board, in position steps, is on the page. */
export async function onScreen(surface: Surface, point: Spot, view: Side = 0): Promise<Spot> {
  const box = await boardOf(surface).boundingBox();
  if (!box) throw new Error('The board is not on screen');
  const { x, y } = toView(point, view);
  const { extent } = sizesOf(STANDARD);
  return { x: box.x + (0.5 + x / (2 * extent)) * box.width, y: box.y + (0.5 + y / (2 * extent)) * box.width };
}

/** From the middle of the board to where a finger must be for a shot's angle and power. */
export async function pullFor(surface: Surface, { angle, power }: Shot): Promise<[Spot, Spot]> {
  const { view, side } = await tableState(surface);
  const start = await onScreen(surface, { x: 0, y: 0 });
  const { inside, screen } = await boardOf(surface).evaluate((board) => {
    const { x, y, width } = board.getBoundingClientRect();
    return { inside: { x: x + width / 2, y: y + width / 2 }, screen: { width: innerWidth, height: innerHeight } };
  });
  const radians = (angle / MAX_ANGLE) * Math.PI;
  const ahead = turned({ x: Math.sin(radians), y: Math.cos(radians) }, side - view);
  const back = (from: Spot, length: number): Spot => ({ x: from.x - ahead.x * length, y: from.y + ahead.y * length });
  const shortestFor = (wanted: number): number => {
    let [low, high] = [0, 160];
    while (high - low > 1e-6) {
      const middle = (low + high) / 2;
      if (powerOfPull(inside, back(inside, middle), screen) >= wanted) high = middle;
      else low = middle;
    }
    return high;
  };
  const least = shortestFor(power);
  return [start, back(start, least + Math.min(1, (shortestFor(power + 1) - least) / 2))];
}

async function expectShown(surface: Surface, name: 'aim' | 'spot', values: number[]): Promise<void> {
  try {
    await surface.locator(`[data-${name}="${values.join(' ')}"]`).waitFor({ state: 'attached', timeout: 10_000 });
  } catch {
    throw new Error(`Wanted ${name} ${values}, but the table has ${JSON.stringify(await tableState(surface))}`);
  }
}

async function pointerFor(surface: Surface, way: Way): Promise<Pointer> {
  return way === 'touch' ? fingerOn(pageOf(surface)) : mouseOn(pageOf(surface));
}

async function dragShot(surface: Surface, shot: Shot, pointer: Pointer): Promise<void> {
  const { view, side, aim } = await tableState(surface);
  // A strip that appears can move the board from under the finger, and then a player slides again.
  const isUnmoved = async (): Promise<boolean> => (await tableState(surface)).aim.placement === aim.placement;
  for (let tries = 0; tries < 3 && aim.placement !== shot.placement && (await isUnmoved()); tries++) {
    // By way of a point far enough from both ends for the press to be taken as a slide, and each move as quick.
    const far = (stop: number): boolean =>
      [aim.placement, shot.placement].every((end) => Math.abs(stop - end) >= 10_000);
    const stops = [aim.placement, [-21_000, 21_000, 0].find(far) ?? 0, shot.placement];
    const [from, ...rest] = await Promise.all(stops.map((stop) => onScreen(surface, strikerStart(side, stop), view)));
    await drag(pointer, from, ...rest);
    if (await isUnmoved()) await pageOf(surface).waitForTimeout(500);
  }
  const [start, end] = await pullFor(surface, shot);
  await pointer.down(start);
  await pointer.move(end);
  await expectShown(surface, 'aim', [shot.placement, shot.angle === -MAX_ANGLE ? MAX_ANGLE : shot.angle, shot.power]);
  await pointer.up();
  // The board draws a frame before it reports the shot.
  await surface.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
}

async function tabTo(surface: Surface, target: Locator): Promise<void> {
  for (let presses = 0; presses < 80; presses++) {
    const place = await target.evaluate((element) => document.activeElement?.compareDocumentPosition(element));
    if (place === 0) return;
    const before = 2; // Node.DOCUMENT_POSITION_PRECEDING
    await pageOf(surface).keyboard.press((place ?? 0) & before ? 'Shift+Tab' : 'Tab');
  }
  throw new Error(`Tab never reached ${target}`);
}

async function suitControlsTo(surface: Surface, way: Way): Promise<void> {
  const arePrecise = (await surface.locator('.table-controls.precise').count()) > 0;
  if (arePrecise === (way === 'precision' || way === 'keyboard')) return;
  const menu = surface.getByRole('button', { name: 'Menu' });
  for (const control of [menu, surface.getByRole('switch', { name: 'Precision controls' })]) {
    if (way === 'keyboard') await tabTo(surface, control).then(() => pageOf(surface).keyboard.press('Space'));
    else await control.click();
  }
  await pageOf(surface).keyboard.press('Escape');
  await surface.getByRole('dialog').waitFor({ state: 'detached' });
}

async function submitFields(surface: Surface, values: number[], way: Way): Promise<void> {
  const { keyboard } = pageOf(surface);
  for (const [i, value] of values.entries()) {
    const field = surface.locator('.table-controls .number-field > input').nth(i);
    if (way === 'precision') await field.fill(`${value}`);
    else
      await tabTo(surface, field).then(() => keyboard.press('ControlOrMeta+A').then(() => keyboard.type(`${value}`)));
  }
  await keyboard.press('Enter');
}

/** Waits for this device's turn and takes a shot. It returns as the shot starts. A drag cannot give power 0. */
export async function playShot(surface: Surface, shot: Shot, way: Way = 'precision'): Promise<void> {
  await myTurn(surface);
  await suitControlsTo(surface, way);
  if (way === 'touch' || way === 'mouse') await dragShot(surface, shot, await pointerFor(surface, way));
  else await submitFields(surface, [shot.placement / 100, shot.angle / 1000, shot.power / 100], way);
}

/** Likewise places a due. By touch or mouse it lands within a few position steps of the spot, not exactly on it. */
export async function placeCoin(surface: Surface, spot: Spot, way: Way = 'precision'): Promise<void> {
  const { view } = await myTurn(surface);
  await suitControlsTo(surface, way);
  if (way === 'precision' || way === 'keyboard') {
    const { x, y } = toView(spot, view);
    return submitFields(surface, [x, -y], way);
  }
  await drag(await pointerFor(surface, way), await onScreen(surface, spot, view));
  const button = surface.getByRole('button', { name: 'Place coin' });
  return way === 'touch' ? button.tap() : button.click();
}

export function playAction(surface: Surface, action: Action, way: Way = 'precision'): Promise<void> {
  if (action.type === 'shot') return playShot(surface, action, way);
  if (action.type === 'place') return placeCoin(surface, action, way);
  if (action.type === 'pass') return surface.getByRole('button', { name: 'No room' }).click();
  throw new Error('A forfeit is not played on the table');
}
