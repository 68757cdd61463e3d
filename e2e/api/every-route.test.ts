import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeApi } from '../../api/server/reference/openapi.ts';
import { ROUTES } from '../../api/server/routes.ts';
import { AWKWARD_TEXT, valuesFor, withUnknownField } from '../../harness/generated.ts';
import { startMailServer } from '../../harness/mail-server.ts';
import { caller, shoot, signUp, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { choicesFor, filled, inUrl, kindsIn, MAKERS, made, thingsOf } from '../../harness/things.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';

const operations = Object.entries(describeApi(ROUTES).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

/** Two players with one of everything. */
let victims;

let server;
let smtp;
let host;

/** Whoever holds one of these may see names and boards. */
const LINKS = ['follow', 'competition-invites', 'invites', 'watch', 'turns', 'pictures', 'unsubscribe'];

const openTable = async (options, cupName = 'Cup') => ({
  ...(await startMatch(server.url, options)),
  ...{ host, context: server.context, cupName, things: {} },
});

/** What nobody else may learn of them, and what not even the holder of one of their links may. */
let secrets;
let secretsFromLinks;
let before;

const everythingOf = async (player) => ({ ...(await made(player.get('/api/me/export'))), exportedAt: null });

beforeAll(async () => {
  smtp = await startMailServer();
  server = await startServer({ SERVICE_KEY, ...smtp.env });
  host = caller(server.url, SERVICE_KEY);
  victims = await openTable({ turnDays: 3 }, 'Private Cup');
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
    const table = await openTable();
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
