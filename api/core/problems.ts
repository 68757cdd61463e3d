import { z } from 'zod';
import type { LimitName, RateName } from './limits.ts';
import { messages } from './text/messages.ts';

/** Every error that the API gives: its status, and what a player reads unless there is something more exact to say. */
export const PROBLEMS = {
  malformed: [400, 'The request is not in the form that this route expects.'],

  unauthenticated: [401, 'You are not signed in on this device.'],
  unknown_player: [401, 'This site does not know you just now. Tell whoever runs it.'],
  wrong_service_key: [401, 'The service key is missing or wrong.'],
  bad_ticket: [401, 'This ticket has been used or has expired. Ask for a new one.'],

  foreign_origin: [403, 'This site is not allowed to call the server.'],
  sign_up_closed: [403, 'This server takes no new players here. Open the game from the app that invited you.'],
  host_only: [403, 'Only the player who made the match can do that.'],
  organiser_only: [403, 'Only the organiser can do that.'],
  link_not_allowed: [403, 'This player has not allowed a link to seat them. A substitute can take their place.'],
  not_reachable: [403, 'This player is not available.'],
  removed: [403, 'The host has taken you out of this match.'],
  messages_off: [403, 'Messages are switched off on this site.'],
  mail_off: [403, 'This site sends no email.'],
  phrases_only: [403, 'You can send only set phrases until you have both agreed to more.'],
  suspended: [403, 'This player has been suspended by whoever runs this site.'],
  managed_by_host: [403, 'Your name and your sign-in belong to the app that you play from.'],
  frame_session: [403, 'That cannot be done from inside another app.'],
  seat_only: [403, 'A link gave you this seat and nothing else. Do that on a device where you are signed in.'],

  not_found: [404, 'There is nothing at this address.'],
  match_not_found: [404, 'There is no such match, or you have no seat in it.'],
  competition_not_found: [404, 'There is no such competition, or you have no part in it.'],
  follow_link_not_found: [404, 'This link is wrong, or the organiser has withdrawn it.'],
  invite_not_found: [404, 'There is no invite with that code. Check it and try again.'],
  code_not_found: [404, 'That code is wrong, has been used or has expired.'],
  day_not_found: [404, 'There is no daily board for that date. Write it as YYYY-MM-DD, from 2026-01-01 to today.'],
  player_not_found: [404, 'There is no such player.'],
  message_not_found: [404, 'There is no such message.'],
  seat_key_not_found: [404, 'This link has ended, or was cut short. Ask for a new one.'],
  seat_use_not_found: [404, 'There is no such use of a link.'],
  device_not_found: [404, 'That device is not signed in.'],
  link_not_found: [404, 'This link is cut short or wrong, or its match has been removed. Ask for it again.'],
  watch_link_not_found: [404, 'This link is wrong, or the players have withdrawn it.'],

  own_link: [409, 'You sent this link. It is for your opponent to open.'],
  stale: [409, 'The board has changed since you aimed.'],
  out_of_turn: [409, 'It is not your turn.'],
  wrong_action: [409, 'The match is waiting for a different kind of action.'],
  not_started: [409, 'The match has not started yet.'],
  already_started: [409, 'The match has already started.'],
  match_over: [409, 'The match is over.'],
  match_not_over: [409, 'The match is not over yet.'],
  match_cancelled: [409, 'This match was cancelled, or its invite has expired.'],
  match_full: [409, 'Every seat in this match is taken.'],
  seats_free: [409, 'Some seats are still free.'],
  not_waiting: [409, 'You can only do that while you are waiting for the other side.'],
  already_nudged: [409, 'There has already been a nudge this turn.'],
  no_time_limit: [409, 'This match has no time limit to extend.'],
  no_such_offer: [409, 'That is no longer on offer.'],
  outcome_changed: [
    409,
    'The match has moved on, so leaving would no longer do what you agreed to. You are still in it.',
  ],
  not_gone: [409, 'The other side has not been gone long enough, or their turn has a time limit.'],
  not_winner: [409, 'Only the winner may ask a question.'],
  already_asked: [409, 'A question has already been asked.'],
  nothing_to_answer: [409, 'There is no question waiting for your answer.'],
  no_address: [409, 'You have not confirmed an email address.'],
  not_subscribed: [409, 'Notifications are not turned on for this device.'],
  competition_not_started: [409, 'The competition has not started yet.'],
  competition_started: [409, 'The competition has already started.'],
  competition_ended: [409, 'The competition is over, or was cancelled.'],
  too_few_entrants: [409, 'A competition needs at least two entrants.'],
  partner_missing: [409, 'Someone has no partner. Add a player or remove one, so that everyone is in a pair.'],
  already_entered: [409, 'That player already has a place in this competition.'],
  too_late: [409, 'The competition has moved on, so that can no longer be changed.'],
  limit_reached: [409, 'You have reached a limit.'],

  too_large: [413, 'The request is too large.'],

  illegal_placement: [422, 'That is not a legal place for the piece.'],
  invalid_absence: [422, 'You cannot be away until then.'],
  invalid_setup: [422, 'A match cannot be set up that way.'],
  invalid_list: [422, 'The list could not be understood, so nobody was entered.'],
  no_such_action: [422, 'The match has no such shot.'],
  key_reused: [422, 'This Idempotency-Key was already used for a different request.'],
  endpoint_refused: [422, 'That address is not a push service that this server sends to.'],
  record_refused: [422, 'That record is not a win against the computer.'],

  upgrade_required: [426, 'This address takes only WebSocket connections.'],
  rate_limited: [429, 'That was too many tries. Wait a little and try again.'],
  headers_too_large: [431, 'The request’s address and headers are too long.'],

  internal: [500, 'Something went wrong on the server. It is safe to try again.'],
  unavailable: [503, 'The server cannot reach its database just now. Try again in a moment.'],
  overloaded: [503, 'The server is very busy. Try again in a moment.'],
  storage_full: [503, 'The server has run out of disk space, so nothing could be saved.'],
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

const problemText = messages(
  'problem',
  Object.fromEntries(Object.entries(PROBLEMS).map(([code, [, detail]]) => [code, detail])),
);

export const problemSchema = z
  .object({
    type: z.string().describe('Where the code is explained.'),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable: programs may depend on it.'),
    detail: z.string().describe('A sentence that a player can read.'),
    limit: z.string().optional().describe('Which of `x-limits` or `x-rates` caused a 429 or 503. Not stable.'),
  })
  .meta({ id: 'Problem', description: 'RFC 9457.' });

export type ProblemDocument = z.infer<typeof problemSchema>;

/** A sentence that players meet, in the language asked for. One that only programs meet is a string, in English. */
type Wording = (language: string) => string;

/** Thrown to refuse a request. Nothing has been changed when one is thrown. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly status: number;
  readonly retryAfterSeconds?: number;
  readonly #wording: Wording;
  #limit?: LimitName | RateName;

  constructor(code: ProblemCode, detail: string | Wording = PROBLEMS[code][1], retryAfterSeconds?: number) {
    super(typeof detail === 'string' ? detail : detail('en'));
    this.#wording = typeof detail === 'string' ? (language) => problemText(language)(code) : detail;
    this.code = code;
    this.status = PROBLEMS[code][0];
    this.retryAfterSeconds = retryAfterSeconds ?? (this.status === 503 ? 2 : undefined);
  }

  /** Names the limit that was reached, for whoever writes the program or runs the site. */
  at(limit: LimitName | RateName): this {
    this.#limit = limit;
    return this;
  }

  get headers(): Record<string, string> {
    return {
      'Content-Type': 'application/problem+json',
      'Cache-Control': 'no-store',
      ...(this.status === 401 && { 'WWW-Authenticate': 'Bearer' }),
      ...(this.retryAfterSeconds !== undefined && { 'Retry-After': String(this.retryAfterSeconds) }),
    };
  }

  inLanguage(language: string): ProblemDocument {
    return { ...this.toJSON(), ...(language !== 'en' && { detail: this.#wording(language) }) };
  }

  toJSON(): ProblemDocument {
    const { code, status, message } = this;
    const title = code[0].toUpperCase() + code.slice(1).replaceAll('_', ' ');
    return {
      type: `/api/docs#${code}`,
      title,
      status,
      code,
      detail: message,
      ...(this.#limit && { limit: this.#limit }),
    };
  }
}
