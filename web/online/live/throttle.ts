/** Passes on the first value at once and then at most one in each interval, always ending with the newest. */
export function throttle<Value>(intervalMs: number, pass: (value: Value) => void): (value: Value) => void {
  let resting = false;
  let held: { value: Value } | null = null;

  function offer(value: Value): void {
    if (resting) {
      held = { value };
      return;
    }
    resting = true;
    held = null;
    pass(value);
    setTimeout(() => {
      resting = false;
      if (held) offer(held.value);
    }, intervalMs);
  }
  return offer;
}
