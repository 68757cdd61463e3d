// What an organiser does, and a host app too. Each is given its address, and its caller checked, where it is routed.
import { z } from 'zod';
import type { Queries } from '../core/db/queries.ts';
import type { Parsed, Schema } from '../core/http/route.ts';
import { limit } from '../core/limits.ts';
import type { ProblemCode } from '../core/problems.ts';
import { randomToken } from '../core/secrets.ts';
import { idempotencyHeaders } from '../matches/schemas.ts';
import { type Draft, fixtureOf } from './competition.ts';
import { callOff, extend, start } from './organise.ts';
import { takeBackAward } from './results.ts';
import { decodeList } from './roster/rows.ts';
import {
  extensionSchema,
  lateSchema,
  linkRequestSchema,
  memberLinkSchema,
  memberLinksSchema,
  rosterPreviewSchema,
  rosterQuerySchema,
  rosterSchema,
  substituteSchema,
} from './schemas.ts';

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
  summary:
    'Closes the entries, pairs at random any who have no partner, makes every fixture and begins the first matches. Repeats are harmless.',
  problems: ['too_few_entrants', 'partner_missing', 'competition_ended'],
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

/** These name a player, which the two do differently. */
type Naming = Pick<Act<undefined>, 'summary' | 'problems'>;

export const PLACE: Naming = {
  summary: "Sets an entrant's seed or handicap, before the start.",
  problems: ['player_not_found', 'competition_started', 'competition_ended', 'invalid_setup'],
};

export const AWARD: Naming = {
  summary: 'Gives a fixture to one of its entrants, with a reason, unless it is `final`. A match in play is cancelled.',
  problems: ['not_found', 'player_not_found', 'not_started', 'competition_ended', 'too_late'],
};

export const ENTRY_PROBLEMS: ProblemCode[] = [
  'competition_started',
  'competition_ended',
  'not_reachable',
  'player_not_found',
  'limit_reached',
  'invalid_setup',
  'partner_missing',
];

export const PAIR: Naming = {
  summary:
    'Makes a pair in doubles, before the start. Whoever was the partner of either is left alone. Repeats are harmless.',
  problems: ENTRY_PROBLEMS,
};

export const REINSTATE: Naming = {
  summary:
    'Undoes a removal or a withdrawal. What it cost in rounds still open is played after all. Repeats are harmless.',
  problems: [...ENTRY_PROBLEMS, 'too_late'],
};

// The rest answer with something other than the competition.

const problems = (...own: ProblemCode[]): ProblemCode[] => [
  'competition_not_found',
  'organiser_only',
  'competition_ended',
  ...own,
];

const LIST = {
  body: z
    .custom<string | Uint8Array | Blob>((body) => body === '' || Buffer.isBuffer(body))
    .transform((bytes) => decodeList(Buffer.from(bytes as string))),
  bodyType: 'text/csv',
  bodyBytes: limit.listBytes,
  heavy: true,
  query: rosterQuerySchema,
};

export const ENTER_LIST = {
  ...LIST,
  summary:
    "Enters all of a list of names, or nobody: a file's bytes, or pasted text. In doubles its columns are Name and Partner. After the start they are late entries.",
  headers: idempotencyHeaders,
  answers: { 201: rosterSchema },
  problems: problems('invalid_list', 'key_reused', 'competition_started', 'partner_missing', 'too_late'),
};

export const PREVIEW_LIST = {
  ...LIST,
  summary: 'What is understood of a list. It changes nothing.',
  answers: { 200: rosterPreviewSchema },
  problems: problems('invalid_list'),
};

export const MAKE_LINK = {
  summary:
    "A member's link. The first to open it takes their place; after that it seats its holder in their fixtures, and nowhere else.",
  body: linkRequestSchema,
  answers: { 200: memberLinkSchema },
  problems: problems('player_not_found', 'link_not_allowed'),
};

export const MAKE_LINKS = {
  summary: 'A link for each member who has yet to open one. Their earlier links still work.',
  answers: { 200: memberLinksSchema },
  problems: problems(),
};

export const SUBSTITUTE = {
  summary:
    "Gives a player's place as it stands to someone else, by name, and answers with their link. An entrant who had withdrawn is back in.",
  body: substituteSchema,
  headers: idempotencyHeaders,
  answers: { 201: memberLinkSchema },
  problems: problems('player_not_found', 'key_reused', 'too_late'),
};

export const LATE = {
  summary:
    "Who is holding things up, as a message for a chat. It makes the competition's follow link if there is none.",
  answers: { 200: lateSchema },
  problems: problems(),
};
