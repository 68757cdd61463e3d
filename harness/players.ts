// Players who use the API directly, through Supertest.
import request, { type Test } from 'supertest';
import type { NewMatch, Played, View } from '../api/matches/schemas.ts';
import { type Action, chooseAction, type Level, type Match } from '../shared-sim/index.ts';
import { keepToContract } from './contract.ts';

type Call = (path: string, body?: object) => Test;

export type Caller = Record<'get' | 'post' | 'put' | 'patch' | 'delete', Call>;
export type TestPlayer = Caller & { id: string; name: string; token: string; url: string };

/** A shot straight back at the near cushion, which touches nothing on a fresh rack and so passes the turn. */
export const MISS = { placement: 0, angle: 180_000, power: 0 };

/** Calls the API with a token, or as a stranger. Every answer is checked against the OpenAPI document. */
export function caller(url: string, token?: string): Caller {
  const call =
    (method: keyof Caller): Call =>
    (path, body) => {
      const test = request(url)[method](path).send(body);
      if (token) test.set('Authorization', `Bearer ${token}`);
      return test.expect((response) => keepToContract(method, path, response));
    };
  return { get: call('get'), post: call('post'), put: call('put'), patch: call('patch'), delete: call('delete') };
}

/** The status and code of a refusal, such as "403 host_only". */
export async function codeOf(sent: Test): Promise<string> {
  const { status, body } = await sent;
  return `${status} ${body.code}`;
}

/** The same player on another node, or with another token. */
export function via(player: Pick<TestPlayer, 'id' | 'name' | 'token'>, url: string): TestPlayer {
  return { ...player, url, ...caller(url, player.token) };
}

export async function signUp(url: string, name: string): Promise<TestPlayer> {
  const { body } = await caller(url).post('/api/players', { name }).expect(201);
  return via({ ...body.player, token: body.token }, url);
}

export async function viewOf(player: TestPlayer, id: string): Promise<View> {
  return (await player.get(`/api/matches/${id}`).expect(200)).body;
}

export type Table = { id: string; code: string; asha: TestPlayer; ben: TestPlayer; players: TestPlayer[] };

/** A match that has just started between two new players: Asha at seat 0 and Ben at seat 1. */
export async function startMatch(url: string, options: NewMatch = {}): Promise<Table> {
  const [asha, ben] = await Promise.all([signUp(url, 'Asha'), signUp(url, 'Ben')]);
  const { id, code, inviteToken } = (await asha.post('/api/matches', options).expect(201)).body;
  await ben.post(`/api/invites/${inviteToken}/accept`).expect(200);
  return { id, code, asha, ben, players: [asha, ben] };
}

export function sendAction(player: TestPlayer, id: string, state: Match, { type, seat, ...values }: Action): Test {
  const route = { shot: 'shots', place: 'placements', pass: 'passes', forfeit: 'resignation' }[type];
  return player.post(`/api/matches/${id}/${route}`, { seq: state.seq, ...values });
}

/** The player to act shoots `MISS`, or whatever is given. */
export async function shoot(player: TestPlayer, id: string, shot = MISS): Promise<Played> {
  const { state } = await viewOf(player, id);
  return (await player.post(`/api/matches/${id}/shots`, { seq: state.seq, ...shot }).expect(201)).body;
}

/** The computer plays every seat until the match ends or `until` is true. `players` are by seat. */
export async function playOn(
  players: TestPlayer[],
  id: string,
  { until = (_view: View): boolean => false, level = 'medium' as Level } = {},
): Promise<View> {
  for (;;) {
    const view = await viewOf(players[0], id);
    const { state } = view;
    if (state.result || until(view)) return view;
    await sendAction(players[state.turn], id, state, chooseAction(state, level, state.seq)).expect(201);
  }
}

/** Each of the first two seats takes a shot, after which the match counts. `players` are by seat. */
export async function bothShoot({ id, players }: Pick<Table, 'id' | 'players'>): Promise<void> {
  for (const player of players.slice(0, 2)) await shoot(player, id);
}

/** A quick match between two players, or two new ones. Whoever breaks is called Asha. */
export async function startQuickMatch(url: string, pair?: TestPlayer[]): Promise<Omit<Table, 'code'>> {
  const [first, second] = pair ?? (await Promise.all([signUp(url, 'Asha'), signUp(url, 'Ben')]));
  await first.put('/api/quick-match').expect(200);
  const { id, seat } = (await second.put('/api/quick-match').expect(200)).body.match;
  const [asha, ben] = seat === 0 ? [second, first] : [first, second];
  return { id, asha, ben, players: [asha, ben] };
}
