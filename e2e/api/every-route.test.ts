import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeApi } from '../../api/server/reference/openapi.ts';
import { ROUTES } from '../../api/server/routes.ts';
import { AWKWARD_TEXT, valuesFor } from '../../harness/generated.ts';
import { caller, shoot, signUp, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';

const operations = Object.entries(describeApi(ROUTES).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
);

let server;
/** Two players, a match of theirs in play and one that is over, and all that nobody else may learn of them. */
let victims;
let secrets;
let before;

const everythingOf = async (player) => ({ ...(await player.get('/api/me/export').expect(200)).body, exportedAt: null });

beforeAll(async () => {
  server = await startServer({ SERVICE_KEY });
  const over = await startMatch(server.url);
  const { asha, ben } = over;
  await asha.patch('/api/me', { name: 'Private Person' }).expect(200);
  await ben.post(`/api/matches/${over.id}/resignation`).expect(200);
  await asha.put(`/api/matches/${over.id}/question`, { text: 'A private question' }).expect(200);
  const { id, code } = (await asha.post('/api/matches', { turnDays: 3 }).expect(201)).body;
  await ben.post(`/api/invites/${code}/accept`).expect(200);
  const { hash } = await shoot(asha, id);
  const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
  const [device] = (await asha.get('/api/me/devices').expect(200)).body.devices;

  victims = { asha, ids: [id, over.id, asha.id, device.id] };
  secrets = [
    ...victims.ids,
    code,
    hash,
    watchToken,
    asha.token,
    ben.token,
    SERVICE_KEY,
    'Private Person',
    'A private question',
  ];
  before = await everythingOf(asha);
});
afterAll(() => server.stop());

const inUrl = (text) => encodeURIComponent(String(text).toWellFormed());

function callsTo(operation, ids, count) {
  const schema = operation.requestBody?.content['application/json'].schema;
  const query = (operation.parameters ?? []).filter((parameter) => parameter.in === 'query');
  const calls = fc.record({
    body: schema ? valuesFor(schema, ids) : fc.constant(undefined),
    query: fc.tuple(
      ...query.map(({ name, schema }) => valuesFor(schema, ids).map((value) => `${name}=${inUrl(value)}`)),
    ),
  });
  return fc.sample(calls, { seed: 1, numRuns: schema || query.length > 0 ? count : 1 });
}

/** Calls an operation with each id in its path. Every answer is also checked against the OpenAPI document. */
async function walk(who, operation, ids, count) {
  const answers = [];
  for (const id of operation.path.includes('{') ? ids : ['']) {
    for (const { body, query } of callsTo(operation, victims.ids, count)) {
      const url = `${operation.path.replace(/\{\w+\}/, () => inUrl(id))}?${query.join('&')}`;
      const answer = await who[operation.method](url).type('json').send(JSON.stringify(body));
      expect(answer.status, `${url} ${JSON.stringify(body)}`).toBeLessThan(500);
      answers.push(answer);
    }
  }
  return answers;
}

function expectNothingLeaked(answers) {
  const seen = answers.map(({ text, headers }) => text + JSON.stringify(headers)).join('');
  expect(secrets.filter((secret) => seen.includes(secret))).toEqual([]);
  expect(seen).not.toMatch(/node_modules|prisma|SELECT /);
}

describe.for(operations)('$method $path', (operation) => {
  const schemes = operation.security.map((scheme) => Object.keys(scheme)[0]);
  const needsIdentity = schemes.length > 0 && !schemes.includes(undefined);

  test("gives a stranger, and another match's player, nothing", async () => {
    const strangers = await walk(caller(server.url), operation, victims.ids.slice(0, 1), 2);
    if (needsIdentity) expect(new Set(strangers.map(({ status }) => status))).toEqual(new Set([401]));

    const outsider = await signUp(server.url, 'Outsider');
    await outsider.post('/api/matches').expect(201);
    const outsiders = await walk(outsider, operation, victims.ids, 3);
    if (operation.path.startsWith('/api/matches/')) expect(outsiders.filter(({ ok }) => ok)).toEqual([]);
    expectNothingLeaked([...strangers, ...outsiders]);
  });

  test('answers generated input from someone who may call it with no 500', async () => {
    const { id, asha } = await startMatch(server.url);
    const who = schemes.includes('serviceKey') ? caller(server.url, SERVICE_KEY) : asha;
    const answers = [
      ...(await walk(who, operation, [id], 25)),
      ...(await walk(who, operation, [randomUUID(), ...AWKWARD_TEXT], 1)),
    ];
    expectNothingLeaked(answers);
  });
});

test('after all that, the victims are as they were and the server has logged no error', async () => {
  expect(await everythingOf(victims.asha)).toEqual(before);
  expect(server.logs.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
});
