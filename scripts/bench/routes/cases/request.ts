import type { Prepare } from '../trial.ts';

/** What differs from the plain request, which is Asha's, or the host app's, about the world's usual things. */
export type Request = {
  /** The path's parameters, in order. */
  at?: unknown[];
  /** Null for a stranger. */
  as?: { token: string } | null;
  query?: string;
  body?: unknown;
};

/** By the route's name. */
export type Cases = Record<string, Prepare<Request>>;

export const plain = (): Request => ({});
