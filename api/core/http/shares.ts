import { MINUTE } from '../clock.ts';

/** Some of a key's allowance that has been counted in the database, and that this node has yet to spend. */
export type Share = { left: number; until: number };

/**
 * Spends allowances from memory, and draws another share when one runs out, so that most requests cost no write. No more
 * is ever spent than was drawn. `draw` throws once there is no more.
 */
export function spendingShares(draw: (key: string) => Promise<Share>): (key: string) => Promise<void> {
  const shares = new Map<string, Promise<Share>>();
  let sweepAt = 0;

  return async (key) => {
    if (performance.now() > sweepAt) {
      shares.clear();
      sweepAt = performance.now() + MINUTE;
    }
    for (;;) {
      // Requests that come together wait for the same share.
      const held = shares.get(key);
      const drawing = held ?? draw(key);
      shares.set(key, drawing);
      let spent = false;
      try {
        const share = await drawing;
        spent = (!held || performance.now() < share.until) && share.left-- > 0;
      } finally {
        if (!spent && shares.get(key) === drawing) shares.delete(key);
      }
      if (spent) return;
    }
  };
}
