// The client's entry for this project's own app. Unlike `index.ts`, it may change in any release.

// The app's client follows a match by `followMatch`, so that the first screen loads no socket.
export { Caller as Client } from './caller.ts';
export { followMatch, hearCompetition, watchMatch } from './client.ts';
export { backOff, randomKey } from './http.ts';
export * from './index.ts';
export type { Method, Optional, Path, RouteAt } from './routes.ts';
