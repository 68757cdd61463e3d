export type Jobs = Record<string, (input: never) => unknown>;

/** All that a workshop's program does. It is apart from the workshop, so that the program loads nothing of the server. */
export function serveJobs(jobs: Jobs): void {
  process.on('message', ({ name, input }: { name: string; input: never }) => {
    process.send?.({ result: jobs[name](input) });
  });
}
