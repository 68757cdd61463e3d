// What an organiser does, and a host app too. Each is given its address, and its caller checked, where it is routed.
import type { Queries } from '../core/db/queries.ts';
import type { Parsed, Schema } from '../core/http/route.ts';
import type { ProblemCode } from '../core/problems.ts';
import { randomToken } from '../core/secrets.ts';
import { type Draft, fixtureOf } from './competition.ts';
import { callOff, extend, start } from './organise.ts';
import { takeBackAward } from './results.ts';
import { extensionSchema } from './schemas.ts';

export type Act<Body extends Schema, More = unknown> = {
  summary: string;
  body?: Body;
  problems?: ProblemCode[];
  decide(
    draft: Draft,
    call: { params: Record<string, string>; body: Parsed<Body>; transaction: Queries } & More,
  ): unknown;
};

export const START: Act<undefined> = {
  summary: 'Closes the entries, makes every fixture and begins the first matches. Repeats are harmless.',
  problems: ['too_few_entrants', 'competition_ended'],
  decide: start,
};

export const EXTEND: Act<typeof extensionSchema> = {
  summary: "Moves a round's finish-by date later. Repeats are harmless.",
  body: extensionSchema,
  problems: ['not_found', 'competition_not_started', 'competition_ended', 'too_late', 'stale', 'limit_reached'],
  decide: (draft, { params, body }) => extend(draft, Number(params.round), Date.parse(body.finishBy)),
};

export const CANCEL: Act<undefined> = {
  summary: 'Ends it with no winner, and cancels its matches in play. Repeats are harmless.',
  problems: ['competition_ended'],
  decide: callOff,
};

export const TAKE_BACK_AWARD: Act<undefined> = {
  summary: "Takes an award back: its match's result stands again, or the fixture is played. Repeats are harmless.",
  problems: ['not_found', 'competition_ended', 'too_late'],
  decide: (draft, { params, transaction }) =>
    takeBackAward(draft, transaction, fixtureOf(draft.competition, params.number)),
};

export const MAKE_FOLLOW_LINK: Act<undefined> = {
  summary: 'Gives it a `followToken`, unless it has one.',
  decide({ competition }) {
    competition.followToken ??= randomToken();
  },
};

/** The rest name a player, which the two do differently. */
type Naming = Pick<Act<undefined>, 'summary' | 'problems'>;

export const PLACE: Naming = {
  summary: "Sets an entrant's seed or handicap, before the start.",
  problems: ['player_not_found', 'competition_started', 'competition_ended', 'invalid_setup'],
};

export const AWARD: Naming = {
  summary: 'Gives a fixture to one of its players, with a reason, unless it is `final`. A match in play is cancelled.',
  problems: ['not_found', 'player_not_found', 'not_started', 'competition_ended', 'too_late'],
};

export const ENTRY_PROBLEMS: ProblemCode[] = [
  'competition_started',
  'competition_ended',
  'not_reachable',
  'player_not_found',
  'limit_reached',
];
