import { SingleBar } from 'cli-progress';

export type Progress = { start(total: number): void; advance(by?: number): void; stop(): void };

/** A bar on standard error, shown only in a terminal. */
export function createProgress(unit: string): Progress {
  const bar = new SingleBar({ format: `{bar} {value}/{total} ${unit}`, clearOnComplete: true, stream: process.stderr });
  return { start: (total) => bar.start(total, 0), advance: (by = 1) => bar.increment(by), stop: () => bar.stop() };
}
