import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Each shot's time in milliseconds, and how many were refused or lost. */
export type Shots = { times: number[]; refused: number };

export type Bystander = {
  /** Shoots, at least once, for as long as the work takes. */
  beside(work: () => Promise<unknown>): Promise<Shots>;
  stop(): void;
};

/** A player who has nothing to do with what is timed. It is a process of its own, so a load's sender cannot slow it. */
export async function startBystander(url: string): Promise<Bystander> {
  const child = fork(new URL('./bystander-process.ts', import.meta.url), [url], { execArgv: ['--import', 'tsx'] });
  const exited = new AbortController();
  child.once('exit', () => exited.abort());
  const hear = async (): Promise<Shots> => (await once(child, 'message', { signal: exited.signal }))[0];
  await hear();
  return {
    async beside(work) {
      child.send('start');
      let shots: Shots;
      try {
        await work();
      } finally {
        child.send('stop');
        shots = await hear();
      }
      return shots;
    },
    stop: () => child.disconnect(),
  };
}
