import type {
  CompetitionPage,
  LateMessage,
  MemberLink,
  MemberLinks,
  Placing,
  Roster,
  RosterPreview,
  RosterQuery,
} from '../api/competitions/schemas.ts';
import type { HostedCompetition, HostedEntry, NewHostedCompetition } from '../api/host-apps/competition-schemas.ts';
import type {
  Changes,
  HostedMatch,
  HostedMatchPage,
  HostedProfile,
  MatchFilter,
  NewHostedMatch,
} from '../api/host-apps/schemas.ts';
import type { Player, SignedIn } from '../api/players/schemas.ts';
import type { MatchRecord } from '../shared-sim/index.ts';
import type { ClientOptions } from './caller.ts';
import { CSV, Http, type List, randomKey } from './http.ts';
import type { CheckedRequest } from './routes.ts';

export type ServiceOptions = Pick<ClientOptions, 'retries' | 'longestWaitSeconds' | 'fetch'> & {
  baseUrl: string;
  /** The server's `SERVICE_KEY`. */
  key: string;
};

/** For a host app's server, which names players by its own ids. Every call is tried again after a temporary failure. */
export class ServiceClient {
  readonly #request: CheckedRequest;

  constructor({ baseUrl, key, retries = 5, longestWaitSeconds, fetch }: ServiceOptions) {
    if (!baseUrl || !key) throw new TypeError('The service client needs a baseUrl and a key.');
    const http = new Http({ baseUrl, token: key, fetch, longestWaitSeconds });
    this.#request = (method, path, options?) => http.request(method, path, ...([{ retries, ...options }] as never));
  }

  /** Makes the user's player, or brings its name up to date. A long name is shortened. */
  async savePlayer(externalId: string, name: string): Promise<Player> {
    const options = { params: { externalId }, body: { name } };
    return (await this.#request('PUT', '/api/service/players/:externalId', options)).player;
  }

  getPlayer(externalId: string): Promise<HostedProfile> {
    return this.#request('GET', '/api/service/players/:externalId', { params: { externalId } });
  }

  /** If the first answer was lost, the repeat throws `player_not_found`. */
  deletePlayer(externalId: string): Promise<void> {
    return this.#request('DELETE', '/api/service/players/:externalId', { params: { externalId } });
  }

  /** The token acts as that player, in a `Client`. */
  signIn(externalId: string): Promise<SignedIn> {
    return this.#request('POST', '/api/service/players/:externalId/sessions', { params: { externalId } });
  }

  /** On every device. */
  signOut(externalId: string): Promise<void> {
    return this.#request('DELETE', '/api/service/players/:externalId/sessions', { params: { externalId } });
  }

  /** The same `key` and match, at any later time, give the match that the first call made. */
  createMatch(match: NewHostedMatch, { key = randomKey() }: { key?: string } = {}): Promise<HostedMatch> {
    return this.#request('POST', '/api/service/matches', { body: match, headers: { 'Idempotency-Key': key } });
  }

  /** Gives a player the match's first open seat. */
  seatPlayer(id: string, externalId: string): Promise<HostedMatch> {
    return this.#request('POST', '/api/service/matches/:id/seats', { params: { id }, body: { player: externalId } });
  }

  getMatch(id: string): Promise<HostedMatch> {
    return this.#request('GET', '/api/service/matches/:id', { params: { id } });
  }

  getRecord(id: string, after = 0): Promise<MatchRecord> {
    return this.#request('GET', '/api/service/matches/:id/record', { params: { id }, query: { after } });
  }

  voidMatch(id: string): Promise<HostedMatch> {
    return this.#request('POST', '/api/service/matches/:id/void', { params: { id } });
  }

  /** The newest first. For the next page, repeat the filter with `next` as its `cursor`. */
  listMatches(filter: MatchFilter = {}): Promise<HostedMatchPage> {
    return this.#request('GET', '/api/service/matches', { query: filter });
  }

  listPlayerMatches(externalId: string, filter: MatchFilter & { waiting?: boolean } = {}): Promise<HostedMatchPage> {
    return this.#request('GET', '/api/service/players/:externalId/matches', { params: { externalId }, query: filter });
  }

  /** A `key` works as it does for a match. */
  createCompetition(
    body: NewHostedCompetition,
    { key = randomKey() }: { key?: string } = {},
  ): Promise<HostedCompetition> {
    return this.#request('POST', '/api/service/competitions', { body, headers: { 'Idempotency-Key': key } });
  }

  getCompetition(id: string): Promise<HostedCompetition> {
    return this.#request('GET', '/api/service/competitions/:id', { params: { id } });
  }

  listCompetitions(query: Pick<MatchFilter, 'cursor' | 'limit'> = {}): Promise<CompetitionPage> {
    return this.#request('GET', '/api/service/competitions', { query });
  }

  enterPlayer(id: string, externalId: string, body?: HostedEntry): Promise<HostedCompetition> {
    return this.#request('PUT', '/api/service/competitions/:id/entrants/:externalId', {
      params: { id, externalId },
      body,
    });
  }

  /** Renames it or, before the start, changes its kind. */
  changeCompetition(
    id: string,
    body: Partial<Pick<NewHostedCompetition, 'name' | 'kind'>>,
  ): Promise<HostedCompetition> {
    return this.#request('PATCH', '/api/service/competitions/:id', { params: { id }, body });
  }

  previewRoster(id: string, list: List, query?: RosterQuery): Promise<RosterPreview> {
    return this.#request('POST', '/api/service/competitions/:id/roster/preview', {
      params: { id },
      query,
      body: list,
      headers: CSV,
    });
  }

  /** Enters people by name alone, and answers with the link that gives each their place. */
  enterRoster(
    id: string,
    list: List,
    { key = randomKey(), ...query }: RosterQuery & { key?: string } = {},
  ): Promise<Roster> {
    const headers = { ...CSV, 'Idempotency-Key': key };
    return this.#request('POST', '/api/service/competitions/:id/roster', {
      params: { id },
      query,
      body: list,
      headers,
    });
  }

  memberLink(id: string, externalId: string, body?: { replace: boolean }): Promise<MemberLink> {
    return this.#request('POST', '/api/service/competitions/:id/entrants/:externalId/link', {
      params: { id, externalId },
      body,
    });
  }

  /** For all who have yet to open theirs. */
  memberLinks(id: string): Promise<MemberLinks> {
    return this.#request('POST', '/api/service/competitions/:id/links', { params: { id } });
  }

  /** Two players, or with none, all who have no partner at random. */
  pairPlayers(id: string, players?: string[]): Promise<HostedCompetition> {
    return this.#request('POST', '/api/service/competitions/:id/pairs', { params: { id }, body: { players } });
  }

  /** `player` is the substitute's `externalId`. */
  substitutePlayer(id: string, externalId: string, player: string): Promise<HostedCompetition> {
    return this.#request('PUT', '/api/service/competitions/:id/entrants/:externalId/substitute', {
      params: { id, externalId },
      body: { player },
    });
  }

  substituteByName(id: string, externalId: string, name: string): Promise<MemberLink> {
    const options = { params: { id, externalId }, body: { name }, headers: { 'Idempotency-Key': randomKey() } };
    return this.#request('POST', '/api/service/competitions/:id/entrants/:externalId/substitute', options);
  }

  reinstateEntrant(id: string, externalId: string): Promise<HostedCompetition> {
    return this.#request('PUT', '/api/service/competitions/:id/entrants/:externalId/reinstatement', {
      params: { id, externalId },
    });
  }

  lateMessage(id: string, language = 'en'): Promise<LateMessage> {
    return this.#request('POST', '/api/service/competitions/:id/late-message', {
      params: { id },
      headers: { 'Accept-Language': language },
    });
  }

  /** Sets a seed or a handicap, before the start. */
  placeEntrant(id: string, externalId: string, body: Placing): Promise<HostedCompetition> {
    return this.#request('PATCH', '/api/service/competitions/:id/entrants/:externalId', {
      params: { id, externalId },
      body,
    });
  }

  withdrawEntrant(id: string, externalId: string): Promise<HostedCompetition> {
    return this.#request('DELETE', '/api/service/competitions/:id/entrants/:externalId', {
      params: { id, externalId },
    });
  }

  startCompetition(id: string): Promise<HostedCompetition> {
    return this.#request('POST', '/api/service/competitions/:id/start', { params: { id } });
  }

  extendRound(id: string, round: number, finishBy: string): Promise<HostedCompetition> {
    const params = { id, round: String(round) };
    return this.#request('PATCH', '/api/service/competitions/:id/rounds/:round', { params, body: { finishBy } });
  }

  /** The winner is an `externalId`. */
  awardFixture(id: string, number: number, award: { winner: string; reason: string }): Promise<HostedCompetition> {
    const params = { id, number: String(number) };
    return this.#request('PUT', '/api/service/competitions/:id/fixtures/:number/award', { params, body: award });
  }

  /** Its match's result stands again, or the fixture is played. */
  takeBackAward(id: string, number: number): Promise<HostedCompetition> {
    const params = { id, number: String(number) };
    return this.#request('DELETE', '/api/service/competitions/:id/fixtures/:number/award', { params });
  }

  cancelCompetition(id: string): Promise<HostedCompetition> {
    return this.#request('POST', '/api/service/competitions/:id/cancellation', { params: { id } });
  }

  /** Gives it a `followToken`, or takes that away. */
  setFollowLink(id: string, isOn: boolean): Promise<HostedCompetition> {
    return this.#request(isOn ? 'PUT' : 'DELETE', '/api/service/competitions/:id/follow-link', { params: { id } });
  }

  /** The matches that have changed since an earlier answer's `next`; with no cursor, all of them. */
  listChanges(query: Pick<MatchFilter, 'cursor' | 'limit'> = {}): Promise<Changes> {
    return this.#request('GET', '/api/service/changes', { query });
  }
}
