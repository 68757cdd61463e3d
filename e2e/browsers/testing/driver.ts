// Playwright drives only its own builds of Firefox and WebKit, so Debian's are driven by WebDriver, through this.
import { setTimeout as sleep } from 'node:timers/promises';

export type Driver = {
  goto(url: string): Promise<unknown>;
  /** The value of an expression that gives text, or a promise of it. */
  evaluate(expression: string): Promise<string>;
  /** WebDriver's input sources. */
  perform(actions: object[]): Promise<unknown>;
  close(): Promise<void>;
};

type Spot = { x: number; y: number };

const TIMEOUT_MS = 60_000;

export async function run<Value, Given>(driver: Driver, code: (given: Given) => Value, given?: Given): Promise<Value> {
  const call = `Promise.resolve((${code})(${JSON.stringify(given)})).then((value) => JSON.stringify(value ?? null))`;
  return JSON.parse(await driver.evaluate(call));
}

export async function until<Value, Given>(
  driver: Driver,
  code: (given: Given) => Value,
  given?: Given,
): Promise<NonNullable<Value>> {
  for (const startedAt = performance.now(); performance.now() < startedAt + TIMEOUT_MS; await sleep(40)) {
    const value = await run(driver, code, given);
    if (value) return value;
  }
  throw new Error(`Waited for ${JSON.stringify(given)} at: ${await run(driver, () => document.body.textContent)}`);
}

/** Presses the mouse at the first spot, and lets go at the last. */
export function drag(driver: Driver, from: Spot, ...rest: Spot[]): Promise<unknown> {
  const move = ({ x, y }: Spot): object => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
  const actions = [move(from), { type: 'pointerDown', button: 0 }, ...rest.map(move), { type: 'pointerUp', button: 0 }];
  return driver.perform([{ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions }]);
}

/** The middle of the first element that has these words. */
export function find(driver: Driver, selector: string, words = ''): Promise<Spot> {
  return until(
    driver,
    ([wanted, text]) => {
      const found = [...document.querySelectorAll(wanted)].find((each) => each.textContent?.includes(text));
      found?.scrollIntoView({ block: 'nearest' });
      const box = found?.getBoundingClientRect();
      return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    },
    [selector, words],
  );
}

export async function click(driver: Driver, selector: string, words = ''): Promise<void> {
  await drag(driver, await find(driver, selector, words));
}

export function type(driver: Driver, text: string): Promise<unknown> {
  const actions = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((kind) => ({ type: kind, value })));
  return driver.perform([{ type: 'key', id: 'keyboard', actions }]);
}
