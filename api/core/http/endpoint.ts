// What a caller's compiler knows of a route. The client's published types reach this file, so it imports nothing:
// a program that uses the client needs no types of the server's packages.

/** A route, as `route()` returns it. `types` exists only for the compiler. */
export type Endpoint<Key extends string = string, Body = unknown, Query = unknown, Answer = unknown> = {
  readonly name: string;
  readonly types?: { key: Key; body: Body; query: Query; answer: Answer };
};

/** By the heading that each group has in the reference. */
export type Endpoints = Record<string, Endpoint[]>;

export type ApiOf<Groups extends Endpoints> = {
  [Types in NonNullable<Groups[keyof Groups][number]['types']> as Types['key']]: Omit<Types, 'key'>;
};
