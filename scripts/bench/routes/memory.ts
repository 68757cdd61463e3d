import { readFileSync, writeFileSync } from 'node:fs';

/** Gives a function that says by how many megabytes a process's resident peak has since risen. It needs Linux. */
export function watchMemory(pid: number): () => number {
  const peak = (): number => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
  // This sets the peak back to what is resident now.
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const before = peak();
  return () => peak() - before;
}
