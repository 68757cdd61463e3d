/** A match that reaches this many actions is drawn, so that every record can be read back. */
export const MAX_ACTIONS = 10_000;

export const MAX_SEED = 0xffffffff;

/** The most points or dues that a position may start a team with. */
export const MAX_STARTING_COUNT = 1_000_000;

export const MAX_RECORD_BYTES = 5 * 1024 * 1024;

/** How deep a record's JSON may nest. Its own fields need five levels, and the rest is for `meta`. */
export const MAX_RECORD_DEPTH = 64;
