import { SingleBar } from 'cli-progress';

export type Progress = { advance(by?: number): void; stop(): void };

/** A bar on standard error, shown only in a terminal. */
export function startProgress(total: number, unit: string): Progress {
  const bar = new SingleBar({ format: `{bar} {value}/{total} ${unit}`, clearOnComplete: true, stream: process.stderr });
  bar.start(total, 0);
  return { advance: (by = 1) => bar.increment(by), stop: () => bar.stop() };
}
