import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { picturePath, tokenOf } from '../../api/matches/links/token.ts';
import { unsubscribeToken } from '../../api/players/mail/unsubscribe.ts';
import { describeApi } from '../../api/server/reference/openapi.ts';
import { ROUTES } from '../../api/server/routes.ts';
import { AWKWARD_TEXT, valuesFor, withUnknownField } from '../../harness/generated.ts';
import { startMailServer } from '../../harness/mail-server.ts';
import { caller, shoot, signUp, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';
import { seatedBy } from '../seats/testing/seats.ts';

const operations = Object.entries(describeApi(ROUTES).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

/** Two players with one of everything. */
let victims;

const made = async (request) => (await request.expect((answer) => expect(answer.ok, answer.text).toBe(true))).body;

let server;
let smtp;
let host;

/** Each kind of thing that a path can name, by the segment before it. Only what the path needs is made. */
const MAKERS = {
  async matches({ asha, ben, id }) {
    const { code } = await made(asha.post('/api/matches'));
    const over = await made(ben.post(`/api/invites/${code}/accept`));
    await made(ben.post(`/api/matches/${over.id}/resignation`));
    return [id, over.id];
  },
  async competitions(table) {
    const open = async () => {
      const competition = await made(
        table.asha.post('/api/competitions', { name: table === victims ? 'Private Cup' : 'Cup', kind: 'league' }),
      );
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
  turns: ({ id }) => [tokenOf(server.context, { matchId: id, seq: 0, seat: 1, kind: 'turn' })],
  pictures: ({ id }) => [picturePath(server.context, { matchId: id, seq: 0, seat: 1, kind: 'turn' }).split('/').pop()],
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
    await seatedBy(ben, id);
    return [(await made(asha.get('/api/me/seat-uses'))).uses[0].id];
  },
  unsubscribe: ({ asha }) => [unsubscribeToken(server.context, { playerId: asha.id, address: 'a@example.test' })],
  fixtures: () => ['1'],
  rounds: () => ['1'],
  daily: () => ['2026-01-05'],

  async 'service players'() {
    const ids = [randomUUID(), randomUUID()];
    for (const id of ids) await made(host.put(`/api/service/players/${id}`, { name: 'Private Guest' }));
    return ids;
  },
  'service entrants': (table) => thingsOf(table, 'service players'),
  async 'service matches'(table) {
    const [first] = await thingsOf(table, 'service players');
    return [(await made(host.post('/api/service/matches', { players: [first, null] }))).id];
  },
  async 'service competitions'(table) {
    const terms = { name: 'Private Office', kind: 'league', players: await thingsOf(table, 'service players') };
    const started = await made(host.post('/api/service/competitions', terms));
    await made(host.post(`/api/service/competitions/${started.id}/start`));
    return [started.id, (await made(host.post('/api/service/competitions', terms))).id];
  },
};

/** Whoever holds one of these may see names and boards. */
const LINKS = ['follow', 'competition-invites', 'invites', 'watch', 'turns', 'pictures', 'unsubscribe'];

function thingsOf(table, kind) {
  if (!MAKERS[kind]) throw new Error(`Say in MAKERS what a path means by ${kind}.`);
  table.things ??= {};
  table.things[kind] ??= MAKERS[kind](table);
  return table.things[kind];
}

function kindsIn(path) {
  const kinds = [...path.matchAll(/([\w-]+)\/\{\w+\}/g)].map(([, kind]) => kind);
  return kinds.map((kind) =>
    path.startsWith('/api/service/') && MAKERS[`service ${kind}`] ? `service ${kind}` : kind,
  );
}

const inUrl = (text) => encodeURIComponent(String(text).toWellFormed());

/** The path with each choice of values for its parameters. */
const filled = (path, choices) =>
  choices.reduce(
    (paths, values) => paths.flatMap((each) => values.map((value) => each.replace(/\{\w+\}/, () => inUrl(value)))),
    [path],
  );

async function choicesFor(table, path) {
  const choices = [];
  for (const kind of kindsIn(path)) choices.push(await thingsOf(table, kind));
  return choices;
}

/** What nobody else may learn of them, and what not even the holder of one of their links may. */
let secrets;
let secretsFromLinks;
let before;

const everythingOf = async (player) => ({ ...(await made(player.get('/api/me/export'))), exportedAt: null });

beforeAll(async () => {
  smtp = await startMailServer();
  server = await startServer({ SERVICE_KEY, ...smtp.env });
  host = caller(server.url, SERVICE_KEY);
  victims = await startMatch(server.url, { turnDays: 3 });
  const { asha, ben, id, code } = victims;
  await made(asha.patch('/api/me', { name: 'Private Person' }));
  const mailbox = { address: 'private@example.test', origin: server.url, confirmedAt: new Date(), turns: false };
  await server.context.prisma.mailbox.create({ data: { playerId: asha.id, ...mailbox } });
  const { hash } = await shoot(asha, id);
  const things = {};
  for (const kind of Object.keys(MAKERS)) things[kind] = await thingsOf(victims, kind);
  await made(asha.put(`/api/matches/${things.matches[1]}/question`, { text: 'A private question' }));
  const { fixtures } = await made(asha.get(`/api/competitions/${things.competitions[0]}`));

  const { matches, competitions, devices, messages } = things;
  victims.ids = [...matches, ...competitions, ...devices, asha.id, ben.id];
  secretsFromLinks = [
    ...[...matches, ...competitions, ...devices, ...messages, fixtures[0].matchId, code],
    ...[asha.token, ben.token, SERVICE_KEY, 'A private question', 'Private words', mailbox.address],
  ];
  secrets = [
    ...secretsFromLinks,
    ...LINKS.flatMap((kind) => things[kind]),
    ...[asha.id, hash, 'Private Person', 'Private Cup', 'Private Guest', 'Private Office'],
  ];
  // Watching a fixture makes its link, once.
  await made(asha.put(`/api/competitions/${competitions[0]}/fixtures/1/watch-link`));
  before = await everythingOf(asha);
});
afterAll(() => server.stop().then(smtp.stop));

const bodyOf = (operation) => operation.requestBody?.content['application/json']?.schema;
const takesList = (operation) => operation.requestBody?.content['text/csv'] !== undefined;

function callsTo(operation, count) {
  const schema = bodyOf(operation);
  const query = (operation.parameters ?? []).filter((parameter) => parameter.in === 'query');
  const calls = fc.record({
    body: schema
      ? valuesFor(schema, victims.ids)
      : fc.constantFrom(...(takesList(operation) ? ['Asha', ...AWKWARD_TEXT] : [undefined])),
    query: fc.tuple(
      ...query.map(({ name, schema }) => valuesFor(schema, victims.ids).map((value) => `${name}=${inUrl(value)}`)),
    ),
  });
  return fc.sample(calls, { seed: 1, numRuns: schema || query.length > 0 ? count : 1 });
}

/** Calls an operation at each path. Every answer is also checked against the OpenAPI document. */
async function walk(who, operation, choices, count) {
  const answers = [];
  for (const path of filled(operation.path, choices)) {
    for (const { body, query } of callsTo(operation, count)) {
      const url = `${path}?${query.join('&')}`;
      const request = who[operation.method](url);
      const answer = await (takesList(operation)
        ? request.type('csv').send(body)
        : request.type('json').send(JSON.stringify(body)));
      expect(answer.status, `${url} ${JSON.stringify(body)}`).toBeLessThan(500);
      answers.push(answer);
    }
  }
  return answers;
}

function expectNothingLeaked(answers, hidden = secrets) {
  const seen = answers.map(({ text, headers }) => text + JSON.stringify(headers)).join('');
  expect(hidden.filter((secret) => seen.includes(secret))).toEqual([]);
  expect(seen).not.toMatch(/node_modules|prisma|SELECT /);
}

describe.for(operations)('$method $path', (operation) => {
  const { path, method } = operation;
  const schemes = operation.security.map((scheme) => Object.keys(scheme)[0]);
  const needsIdentity = schemes.length > 0 && !schemes.includes(undefined);
  const isByLink = kindsIn(path).some((kind) => LINKS.includes(kind));
  const insider = ({ asha }) => (schemes.includes('serviceKey') ? host : asha);

  test("gives a stranger, and another match's player, nothing", async () => {
    const real = await choicesFor(victims, path);
    // An id is no link.
    const choices = isByLink ? [victims.ids, ...real.slice(1)] : real;
    const strangers = await walk(caller(server.url), operation, choices, 2);
    if (needsIdentity) expect(new Set(strangers.map(({ status }) => status))).toEqual(new Set([401]));

    const outsider = await signUp(server.url, 'Outsider');
    await made(outsider.post('/api/matches'));
    const outsiders = await walk(outsider, operation, choices, 4);
    if (isByLink || /^\/api\/(matches|competitions|service)\//.test(path)) {
      expect(outsiders.filter(({ ok }) => ok)).toEqual([]);
    }
    expectNothingLeaked([...strangers, ...outsiders]);
    if (isByLink) expectNothingLeaked(await walk(caller(server.url), operation, real, 2), secretsFromLinks);
  });

  test('answers generated input from someone who may call it with no 500', async () => {
    const table = await startMatch(server.url);
    const real = await choicesFor(table, path);
    const answers = [];
    for (const index of real.keys()) {
      const awkward = real.map(([value], at) => (at === index ? [randomUUID(), ...AWKWARD_TEXT] : [value]));
      answers.push(...(await walk(insider(table), operation, awkward, 1)));
    }
    const reached = await walk(insider(table), operation, real, Math.ceil(25 / filled(path, real).length));
    if (real.length > 0) expect(reached.filter(({ status }) => status !== 404)).not.toEqual([]);
    // The host app may see every match.
    if (insider(table) !== host) expectNothingLeaked([...answers, ...reached]);
  });

  if (!path.startsWith('/api/')) return;
  test('refuses an unknown field by name, at any depth', async () => {
    const who = insider(victims);
    const [url] = filled(path, await choicesFor(victims, path));
    const bodies =
      method === 'get' || takesList(operation)
        ? []
        : withUnknownField(bodyOf(operation) ?? { type: 'object' }, 'turn_days');
    for (const [query, body] of [['?turn_days=3', undefined], ...bodies.map((each) => ['', each])]) {
      const answer = await who[method](url + query, body).expect(400);
      expect(answer.body.detail, JSON.stringify(body)).toContain('has no field "turn_days"');
    }
  });
});

test('after all that, the victims are as they were and the server has logged no error', async () => {
  expect(await everythingOf(victims.asha)).toEqual(before);
  expect(server.logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
});

test.for([
  ['post', '/api/matches', { turn_days: 3 }, 'The body has no field "turn_days". The nearest is turnDays.'],
  ['patch', '/api/me', { Listed: false }, 'The body has no field "Listed". The nearest is listed.'],
  ['get', '/api/matches?colour=red', undefined, 'The query has no field "colour". It takes only cursor, limit, order.'],
  ['post', '/api/tickets', { ttl: 5 }, 'The body has no field "ttl". It takes none.'],
  [
    'post',
    '/api/competitions',
    { name: 'Cup', kind: 'league', match: { turndays: 3 } },
    'The match has no field "turndays". The nearest is turnDays.',
  ],
])('%s %s says what was meant', async ([method, path, body, detail]) => {
  expect((await victims.asha[method](path, body).expect(400)).body.detail).toBe(detail);
});

test("a caller's own data may have any fields, and a monitor may add to a probe's address", async () => {
  const players = [(await thingsOf(victims, 'service players'))[0], null];
  const metadata = { any_name: { at: ['any', { depth: 1 }] } };
  expect(await made(host.post('/api/service/matches', { players, metadata }))).toMatchObject({ metadata });
  await caller(server.url).get('/healthz?t=1').expect(200);
});
