// Fills in the address of any route, for the tests and the benchmark that call them all.
import { randomUUID } from 'node:crypto';
import type { Response, Test } from 'supertest';
import type { Context } from '../api/core/context.ts';
import { picturePath, tokenOf } from '../api/matches/links/token.ts';
import { unsubscribeToken } from '../api/players/mail/unsubscribe.ts';
import { type Caller, caller, type TestPlayer } from './players.ts';

/** Two players in the match `id`, the host app, and the things that have been made for them so far, by kind. */
export type Table = {
  id: string;
  asha: TestPlayer;
  ben: TestPlayer;
  host: Caller;
  context: Pick<Context, 'linkSecret'>;
  cupName: string;
  things: Record<string, string[] | Promise<string[]>>;
};

/** The body of an answer that must not be a refusal. */
export async function made(request: Test): Promise<Response['body']> {
  const { ok, status, text, body } = await request;
  if (!ok) throw new Error(`${request.method} ${request.url} answered ${status} ${text}`);
  return body;
}

/** Each kind of thing that a path can name, by the segment before it. Only what the path needs is made. */
export const MAKERS: Record<string, (table: Table) => string[] | Promise<string[]>> = {
  async matches({ asha, ben, id }) {
    const { code } = await made(asha.post('/api/matches'));
    const over = await made(ben.post(`/api/invites/${code}/accept`));
    await made(ben.post(`/api/matches/${over.id}/resignation`));
    return [id, over.id];
  },
  async competitions(table) {
    const open = async (): Promise<string> => {
      const competition = await made(table.asha.post('/api/competitions', { name: table.cupName, kind: 'league' }));
      await made(table.ben.post(`/api/competition-invites/${competition.code}/accept`));
      return competition.id;
    };
    const started = await open();
    await made(table.asha.post(`/api/competitions/${started}/start`));
    return [started, await open()];
  },
  async follow(table) {
    const [id] = await thingsOf(table, 'competitions');
    return [(await made(table.asha.put(`/api/competitions/${id}/follow-link`))).followToken];
  },
  async 'competition-invites'(table) {
    const [, id] = await thingsOf(table, 'competitions');
    return [(await made(table.asha.get(`/api/competitions/${id}`))).code];
  },
  invites: async ({ asha }) => [(await made(asha.post('/api/matches'))).code],
  watch: async ({ asha, id }) => [(await made(asha.put(`/api/matches/${id}/watch-link`))).watchToken],
  turns: ({ context, id }) => [tokenOf(context, { matchId: id, seq: 0, seat: 1, kind: 'turn' })],
  pictures: ({ context, id }) => [picturePath(context, { matchId: id, seq: 0, seat: 1, kind: 'turn' }).split('/')[2]],
  messages: async ({ asha, id }) => [
    (await made(asha.post(`/api/matches/${id}/messages`, { text: 'Private words' }))).id,
  ],
  devices: async ({ asha }) => [(await made(asha.get('/api/me/devices'))).devices[0].id],
  entrants: ({ ben }) => [ben.id],
  opponents: ({ ben }) => [ben.id],
  blocks: ({ ben }) => [ben.id],
  'seat-links': ({ ben }) => [ben.id],
  async 'seat-uses'({ asha, ben, id }) {
    await made(asha.put(`/api/me/seat-links/${ben.id}`));
    const { url } = await made(ben.post(`/api/matches/${id}/turn-link`));
    await made(caller(ben.url).post('/api/sessions', { seatKey: new URL(url).hash.slice(1) }));
    return [(await made(asha.get('/api/me/seat-uses'))).uses[0].id];
  },
  unsubscribe: ({ context, asha }) => [unsubscribeToken(context, { playerId: asha.id, address: 'a@example.test' })],
  fixtures: () => ['1'],
  rounds: () => ['1'],
  daily: () => ['2026-01-05'],

  async 'service players'({ host }) {
    const ids = [randomUUID(), randomUUID()];
    for (const id of ids) await made(host.put(`/api/service/players/${id}`, { name: 'Private Guest' }));
    return ids;
  },
  'service entrants': (table) => thingsOf(table, 'service players'),
  async 'service matches'(table) {
    const [first] = await thingsOf(table, 'service players');
    return [(await made(table.host.post('/api/service/matches', { players: [first, null] }))).id];
  },
  async 'service competitions'(table) {
    const terms = { name: 'Private Office', kind: 'league', players: await thingsOf(table, 'service players') };
    const started = await made(table.host.post('/api/service/competitions', terms));
    await made(table.host.post(`/api/service/competitions/${started.id}/start`));
    return [started.id, (await made(table.host.post('/api/service/competitions', terms))).id];
  },
};

export async function thingsOf(table: Table, kind: string): Promise<string[]> {
  if (!MAKERS[kind]) throw new Error(`Say in MAKERS what a path means by ${kind}.`);
  table.things[kind] ??= MAKERS[kind](table);
  return table.things[kind];
}

/** Of a path as OpenAPI writes it. */
export function kindsIn(path: string): string[] {
  const kinds = [...path.matchAll(/([\w-]+)\/\{\w+\}/g)].map(([, kind]) => kind);
  return kinds.map((kind) =>
    path.startsWith('/api/service/') && MAKERS[`service ${kind}`] ? `service ${kind}` : kind,
  );
}

export const inUrl = (text: unknown): string => encodeURIComponent(Buffer.from(String(text)).toString());

/** The path with each choice of values for its parameters. */
export const filled = (path: string, choices: unknown[][]): string[] =>
  choices.reduce<string[]>(
    (paths, values) => paths.flatMap((each) => values.map((value) => each.replace(/\{\w+\}/, () => inUrl(value)))),
    [path],
  );

export async function choicesFor(table: Table, path: string): Promise<string[][]> {
  const choices: string[][] = [];
  for (const kind of kindsIn(path)) choices.push(await thingsOf(table, kind));
  return choices;
}
