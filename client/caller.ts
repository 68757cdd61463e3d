import type {
  CompetitionPage,
  CompetitionView,
  Entry,
  LateMessage,
  MemberLink,
  MemberLinks,
  NewCompetition,
  Roster,
  RosterPreview,
  RosterQuery,
} from '../api/competitions/schemas.ts';
import type { MatchPage, NewMatch, Stored, View } from '../api/matches/schemas.ts';
import type { SignedIn, Ticket } from '../api/players/schemas.ts';
import type { Message, MessagePage, NewMessage } from '../api/social/messages/schemas.ts';
import type { Action, Match, MatchRecord, Shot, Step } from '../shared-sim/internal.ts';
import { ENGINE, hashMatch } from '../shared-sim/internal.ts';
import { ApiError } from './errors.ts';
import { CSV, Http, type List, randomKey } from './http.ts';
import type { CheckedRequest, RequestOptions } from './routes.ts';
import type { SocketConstructor } from './socket.ts';

export type ClientOptions = {
  /** The server's origin. In a browser, by default the page's own. */
  baseUrl?: string;
  /** A bearer token, or null for none yet. Left out, a page on the server's own origin uses its cookie. */
  token?: string | null;
  /** How many more times a request that is safe to repeat is tried after a temporary failure. 5 by default. */
  retries?: number;
  /** A `Retry-After` longer than this is not slept through: the error is thrown, with its `retryAfterSeconds`. 60 by default. */
  longestWaitSeconds?: number;
  fetch?: typeof fetch;
  /** Node 20 has none of its own, so pass the `ws` package's. Without one, a match is followed by polling. */
  WebSocket?: SocketConstructor;
};

export type Move = Exclude<Action, { type: 'forfeit' }>;

/** A move that the server has stored. */
export type Acknowledged = Stored & {
  /** The move as it was simulated here; null if that did not give the server's hash, which is then reported. */
  step: Step | null;
};

type SendOptions = Pick<RequestOptions, 'signal' | 'retries'>;

/** Nothing is sent for a match that cannot be simulated here. The move is as good as ever once the program is updated. */
function requireKnownEngine({ setup: { engine } }: Match): void {
  if (engine > ENGINE) {
    const detail = `This match needs engine ${engine}, and the newest here is ${ENGINE}. Update to play it.`;
    throw new ApiError({ status: 426, code: 'unknown_engine', detail });
  }
}

/** All of the client but following a match, which the app loads only with a screen that does. */
export class Caller extends Http {
  readonly WebSocket: SocketConstructor | undefined;
  readonly #retries: number;

  constructor(options: ClientOptions = {}) {
    const ownOrigin = globalThis.location?.origin;
    const { baseUrl = ownOrigin, retries = 5, WebSocket = globalThis.WebSocket } = options;
    if (!baseUrl) throw new TypeError('Outside a browser, the client needs a baseUrl.');
    const usesCookie = options.token === undefined && new URL(baseUrl).origin === ownOrigin;
    super({ ...options, baseUrl, token: usesCookie ? undefined : (options.token ?? null) });
    this.#retries = retries;
    this.WebSocket = WebSocket;
  }

  /** Makes a player. From then on this client is that player. */
  async createPlayer(name: string): Promise<SignedIn> {
    const signedIn = await this.request('POST', '/api/players', { body: { name } });
    this.signInWith(signedIn.token);
    return signedIn;
  }

  /** Here and below, give the same `key` to a call that is made again after it failed, and it makes nothing twice. */
  createMatch(options: NewMatch = {}, key = randomKey()): Promise<View> {
    return this.#persist('POST', '/api/matches', { body: options, headers: { 'Idempotency-Key': key } });
  }

  /** With `seatLink`, the opponent's turn links may seat this player. */
  join(code: string, body?: { seatLink?: boolean }): Promise<View> {
    return this.#persist('POST', '/api/invites/:code/accept', { params: { code }, body });
  }

  getMatch(id: string): Promise<View> {
    return this.#persist('GET', '/api/matches/:id', { params: { id } });
  }

  listMatches(cursor?: string): Promise<MatchPage> {
    return this.#persist('GET', '/api/matches', { query: { cursor: cursor || undefined } });
  }

  getRecord(id: string, after = 0): Promise<MatchRecord> {
    return this.#persist('GET', '/api/matches/:id/record', { params: { id }, query: { after } });
  }

  /** Takes a shot at a state. It is sent again if it or its answer is lost, and stored once. */
  shoot(id: string, state: Match, shot: Shot, options?: SendOptions): Promise<Acknowledged> {
    return this.play(id, state, { ...shot, type: 'shot', seat: state.turn }, options);
  }

  /** As `shoot`, for any move: a shot, an `icf` placement or a pass. */
  async play(id: string, state: Match, move: Move, options?: SendOptions): Promise<Acknowledged> {
    requireKnownEngine(state);
    const { seq, hash } = await this.#send(id, move, { seq: state.seq, hash: hashMatch(state) }, options);
    const engine = await import('./take-step.ts').catch(() => null);
    if (!engine) return { seq, hash, step: null };
    const taken = engine.takeStep(state, move);
    if (taken.ok && taken.step.hash === hash) return { seq, hash, step: taken.step };
    const body = { seq, hash: taken.ok ? taken.step.hash : '' };
    await this.request('POST', '/api/matches/:id/mismatches', { params: { id }, body }).catch(() => {});
    return { seq, hash, step: null };
  }

  resign(id: string): Promise<View> {
    return this.#persist('POST', '/api/matches/:id/resignation', { params: { id } });
  }

  /** Says something to the match's other players. It is sent again if it or its answer is lost, and stored once. */
  sendMessage(id: string, message: string | NewMessage): Promise<Message> {
    const body = typeof message === 'string' ? { text: message } : message;
    const headers = { 'Idempotency-Key': randomKey() };
    return this.#persist('POST', '/api/matches/:id/messages', { params: { id }, body, headers });
  }

  /** The oldest first. New ones come to `follow`'s `onMessage`. */
  listMessages(id: string, cursor?: string): Promise<MessagePage> {
    return this.#persist('GET', '/api/matches/:id/messages', {
      params: { id },
      query: { cursor: cursor || undefined },
    });
  }

  createCompetition(competition: NewCompetition, key = randomKey()): Promise<CompetitionView> {
    return this.#persist('POST', '/api/competitions', {
      body: competition,
      headers: { 'Idempotency-Key': key },
    });
  }

  enterCompetition(code: string, entry?: Entry): Promise<CompetitionView> {
    return this.#persist('POST', '/api/competition-invites/:code/accept', { params: { code }, body: entry });
  }

  getCompetition(id: string): Promise<CompetitionView> {
    return this.#persist('GET', '/api/competitions/:id', { params: { id } });
  }

  listCompetitions(cursor?: string): Promise<CompetitionPage> {
    return this.#persist('GET', '/api/competitions', { query: { cursor: cursor || undefined } });
  }

  startCompetition(id: string): Promise<CompetitionView> {
    return this.#persist('POST', '/api/competitions/:id/start', { params: { id } });
  }

  /** The player themselves or, for the organiser, anyone. */
  withdrawEntrant(id: string, playerId: string): Promise<void> {
    return this.#persist('DELETE', '/api/competitions/:id/entrants/:playerId', { params: { id, playerId } });
  }

  previewRoster(id: string, list: List, query?: RosterQuery): Promise<RosterPreview> {
    return this.#persist('POST', '/api/competitions/:id/roster/preview', {
      params: { id },
      query,
      body: list,
      headers: CSV,
    });
  }

  /** Enters all of a list or nobody, and answers with each member's link. */
  enterRoster(id: string, list: List, query?: RosterQuery, key = randomKey()): Promise<Roster> {
    const headers = { ...CSV, 'Idempotency-Key': key };
    return this.#persist('POST', '/api/competitions/:id/roster', { params: { id }, query, body: list, headers });
  }

  memberLink(id: string, playerId: string, body?: { replace: boolean }): Promise<MemberLink> {
    return this.#persist('POST', '/api/competitions/:id/entrants/:playerId/link', { params: { id, playerId }, body });
  }

  /** Takes the place that a member's link offers: as this client's player, or with none, as a new one. */
  async claimPlace(seatKey: string): Promise<SignedIn> {
    const signedIn = await this.#persist('POST', '/api/sessions', { body: { seatKey } });
    if (!this.hasToken) this.signInWith(signedIn.token);
    return signedIn;
  }

  /** For all who have yet to open theirs. */
  memberLinks(id: string): Promise<MemberLinks> {
    return this.#persist('POST', '/api/competitions/:id/links', { params: { id } });
  }

  /** Two players, or with none, all who have no partner at random. */
  pairPlayers(id: string, players?: string[]): Promise<CompetitionView> {
    return this.#persist('POST', '/api/competitions/:id/pairs', { params: { id }, body: { players } });
  }

  substitutePlayer(id: string, playerId: string, name: string, key = randomKey()): Promise<MemberLink> {
    const options = { params: { id, playerId }, body: { name }, headers: { 'Idempotency-Key': key } };
    return this.#persist('POST', '/api/competitions/:id/entrants/:playerId/substitute', options);
  }

  reinstateEntrant(id: string, playerId: string): Promise<CompetitionView> {
    return this.#persist('PUT', '/api/competitions/:id/entrants/:playerId/reinstatement', { params: { id, playerId } });
  }

  lateMessage(id: string): Promise<LateMessage> {
    return this.#persist('POST', '/api/competitions/:id/late-message', { params: { id } });
  }

  extendRound(id: string, round: number, finishBy: string): Promise<CompetitionView> {
    const params = { id, round: String(round) };
    return this.#persist('PATCH', '/api/competitions/:id/rounds/:round', { params, body: { finishBy } });
  }

  awardFixture(id: string, number: number, award: { winner: string; reason: string }): Promise<CompetitionView> {
    const params = { id, number: String(number) };
    return this.#persist('PUT', '/api/competitions/:id/fixtures/:number/award', { params, body: award });
  }

  /** Its match's result stands again, or the fixture is played. */
  takeBackAward(id: string, number: number): Promise<CompetitionView> {
    const params = { id, number: String(number) };
    return this.#persist('DELETE', '/api/competitions/:id/fixtures/:number/award', { params });
  }

  cancelCompetition(id: string): Promise<CompetitionView> {
    return this.#persist('POST', '/api/competitions/:id/cancellation', { params: { id } });
  }

  /** A short-lived, single-use stand-in for the token, to put in a framed match page's URL. */
  issueTicket(): Promise<Ticket> {
    return this.#persist('POST', '/api/tickets');
  }

  #send(id: string, move: Move, aimedAt: Stored, options?: SendOptions): Promise<Stored> {
    const to = { ...options, params: { id } };
    if (move.type === 'pass') return this.#persist('POST', '/api/matches/:id/passes', { ...to, body: aimedAt });
    if (move.type === 'place') {
      const { x, y } = move;
      return this.#persist('POST', '/api/matches/:id/placements', { ...to, body: { x, y, ...aimedAt } });
    }
    const { placement, angle, power } = move;
    return this.#persist('POST', '/api/matches/:id/shots', { ...to, body: { placement, angle, power, ...aimedAt } });
  }

  /** For a request that is safe to repeat. */
  readonly #persist: CheckedRequest = (method, path, options?) =>
    this.request(method, path, ...([{ retries: this.#retries, ...options }] as never));
}
