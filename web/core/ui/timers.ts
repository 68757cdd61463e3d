import { useEffect, useState } from 'preact/hooks';

/** Draws the component again at intervals, for words that depend on the time. Null stops it. */
export function useTicking(intervalMs: number | null): void {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (intervalMs === null) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
}

/** Whether a condition has held, without a break, for so long. */
export function useLasting(holds: boolean, milliseconds: number): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = holds ? setTimeout(() => setLasted(true), milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [holds]);
  return holds && hasLasted;
}
