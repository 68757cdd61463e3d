// Walks every route and socket message with a seat that was taken by key.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { clientMessageSchema, serverMessageSchema } from '../../api/live/schemas.ts';
import { describeApi } from '../../api/server/reference/openapi.ts';
import { ROUTES } from '../../api/server/routes.ts';
import { subscribe, takePushes, useWorld } from '../../harness/anytime.ts';
import { valuesFor } from '../../harness/generated.ts';
import { caller, codeOf, shoot, signUp, startQuickMatch, viewOf } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';
import { seatedBy, startLinkedMatch } from './testing/seats.ts';

/** Written out here, so that opening a route to keys takes a second thought. */
const IN_ITS_MATCHES = `get, get /record, post /seen, post /shots, post /placements, post /passes, post /resignation,
  post /claim, post /mismatches, post /acceptance, post /cancellation, post /rematch, post /nudge, post /extensions,
  post /offers, post /missed-calls, get /ice-servers, post /presence, post /messages, get /messages,
  delete /messages/{messageId}, put /messages/read, put /reactions, get /reactions, post /turn-link, get /fixture`
  .split(/,\s+/)
  .map((each) => each.replace(/ |$/, ' /api/matches/{id}'));
const ELSEWHERE = `get /api/me, get /api/matches, get /api/live, get /api/invites/{code}, get /api/turns/{token},
  post /api/sessions, post /api/tickets, delete /api/me/devices/{id}, put /api/push/subscription,
  get /api/push/subscription, delete /api/push/subscription, post /api/push/check, get /api/competitions,
  get /api/competitions/{id}`.split(/,\s+/);

const operations = Object.entries(describeApi(ROUTES).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method, name: `${method} ${path}`, ...operation })),
);

const world = useWorld({ SERVICE_KEY });
const made = async (request) => (await request.expect((answer) => expect(answer.ok, answer.text).toBe(true))).body;

let asha;
let ben;
let chitra;
let own;
/** Ben's matches that Asha's key does not reach. */
let outside;
/** What a path's parameter could name, and what the seat must never be told. */
let things;
let secrets;

beforeAll(async () => {
  const { url } = world.server;
  const past = await startLinkedMatch(url);
  ({ asha, ben } = past);
  await made(asha.post(`${past.path}/resignation`));
  chitra = await signUp(url, 'Chitra Private');
  const other = await startLinkedMatch(url, { asha: ben, ben: chitra });
  const quick = await startQuickMatch(url, [asha, ben]);
  const doubles = await made(ben.post('/api/matches', { seats: 4 }));
  await made(asha.post(`/api/invites/${doubles.inviteToken}/accept`));
  const open = await made(ben.post('/api/matches'));
  const cup = await made(ben.post('/api/competitions', { name: 'Private Cup', kind: 'league' }));
  await made(asha.post(`/api/competition-invites/${cup.code}/accept`));
  const { fixtures } = await made(ben.post(`/api/competitions/${cup.id}/start`));
  outside = [past.id, other.id, quick.id, doubles.id, open.id, fixtures[0].matchId];

  own = await startLinkedMatch(url, { asha, ben });
  await made(ben.patch('/api/me', { timeZone: 'Asia/Thimphu' }));
  const said = await made(ben.post(`${own.path}/messages`, { text: 'Earlier words' }));
  await made(asha.post(`${own.path}/messages`, { text: 'Earlier words too' }));
  const { watchToken } = await made(ben.put(`${own.path}/watch-link`));
  await seatedBy(chitra, other.id);
  const [{ devices }, { uses }] = [await made(ben.get('/api/me/devices')), await made(ben.get('/api/me/seat-uses'))];
  const ids = [...outside, cup.id, chitra.id, said.id, uses[0].id, ...devices.map(({ id }) => id)];
  things = [...ids, asha.id, '1'];
  secrets = [...ids, ben.token, watchToken, open.code, open.inviteToken, 'Private', 'Earlier words', 'Thimphu'];
});

function expectNothingLeaked(heard: unknown): void {
  expect(secrets.filter((secret) => JSON.stringify(heard).includes(secret))).toEqual([]);
}

/** With each of `first` as the path's first parameter, and generated bodies. */
async function walk(who, { path, method, requestBody }, first: string[]) {
  const schema = requestBody?.content['application/json']?.schema;
  const bodies = schema ? fc.sample(valuesFor(schema, things), { seed: 1, numRuns: 2 }) : [undefined];
  const paths = new Set(first.map((id) => path.replace(/\{\w+\}/, id).replace(/\{\w+\}/g, things.at(-1))));
  return Promise.all(
    [...paths].flatMap((url) => bodies.map((body) => who[method](url).type('json').send(JSON.stringify(body)))),
  );
}

test('the routes that are open to a key are the ones listed here', () => {
  const open = operations.filter((operation) => operation['x-by-key']).map(({ name }) => name);
  expect(open.sort()).toEqual([...IN_ITS_MATCHES, ...ELSEWHERE].sort());
});

test('on every route, it is refused outside its seat, learns nothing there and changes nothing', async () => {
  const seat = await seatedBy(asha, own.id);
  const everything = async () => ({ ...(await made(ben.get('/api/me/export'))), exportedAt: null });
  const before = await everything();
  for (const operation of operations) {
    const { name, security } = operation;
    const schemes = security.flatMap(Object.keys);
    const isPublic = security.length === 0 || schemes.length < security.length;
    const isOpen = IN_ITS_MATCHES.includes(name) || ELSEWHERE.includes(name);
    const first = IN_ITS_MATCHES.includes(name) ? outside : isOpen ? things : [own.id, outside[1], asha.id];
    const answers = await walk(seat, operation, first);
    const refusals = new Set(answers.map(({ status, body }) => `${status} ${body.code}`));

    if (IN_ITS_MATCHES.includes(name)) expect([...refusals], name).toEqual(['404 match_not_found']);
    else if (schemes.includes('serviceKey')) expect([...refusals], name).toEqual(['401 wrong_service_key']);
    else if (!isOpen && !isPublic) expect([...refusals], name).toEqual(['403 seat_only']);
    // What a stranger could see too, such as the top players, is no leak.
    if (isOpen || !isPublic) expectNothingLeaked(answers.map(({ text }) => text));
    else expect(answers.map(({ text }) => text).join(), name).not.toMatch(new RegExp(`${ben.id}|"you":true`));
  }
  expect(await everything()).toEqual(before);
});

test('its lists and counts hold only its own matches', async () => {
  const seat = await seatedBy(asha, own.id);
  const list = await made(seat.get('/api/matches?order=home-with-cleared'));
  expect(list.matches.map(({ id }) => id)).toEqual([own.id]);
  const [limited, full] = [await made(seat.get('/api/me')), await made(ben.get('/api/me'))];
  expect([limited.waiting, limited.record.wins, limited.seatUses]).toEqual([0, 0, undefined]);
  expect([full.waiting > 0, full.record.wins]).toEqual([true, 1]);
});

test('a ticket opens its socket, and no other socket or session', async () => {
  const { url } = world.server;
  const seat = await seatedBy(asha, own.id);
  const ticket = async () => (await made(seat.post('/api/tickets'))).ticket;
  expect(await codeOf(caller(url).post('/api/tickets/redemption', { ticket: await ticket() }))).toBe('403 seat_only');
  for (const id of outside) {
    await expect(listen(seat, id)).rejects.toThrow('404 match_not_found');
    await expect(openSocket(url, `match=${id}&ticket=${await ticket()}`)).rejects.toThrow('404 match_not_found');
  }
  (await openSocket(url, `match=${own.id}&ticket=${await ticket()}`)).socket.close();
});

test('every socket message, each way, stays inside its match', async () => {
  const seat = await seatedBy(asha, own.id);
  const [seats, ashas, chitras] = [
    await listen(seat, own.id),
    await listen(asha, own.id),
    await listen(chitra, outside[1]),
  ];
  const sent = {
    aim: { seq: 0, placement: 0, pull: null },
    signal: { to: 0, data: { hello: 1 } },
    visibility: { visible: false },
    ping: {},
  };
  const typesOf = (schema) => schema.options.map(({ shape }) => shape.type.value).sort();
  expect(Object.keys(sent).sort()).toEqual(typesOf(clientMessageSchema));
  await expect.poll(() => ashas.heard('presence').at(-1)?.present).toEqual([0, 1]);
  for (const [type, fields] of Object.entries(sent)) seats.send({ type, ...fields, match: outside[1] });
  await expect.poll(() => ashas.heard('presence').at(-1)?.present).toEqual([0]);
  expect([ashas.heard('aim').length, ashas.heard('signal').length]).toEqual([1, 1]);

  await made(chitra.post(`/api/matches/${outside[1]}/messages`, { text: 'Private words' }));
  const [earlier] = (await made(ben.get(`${own.path}/messages`))).messages;
  await made(ben.delete(`${own.path}/messages/${earlier.id}`));
  ashas.send({ type: 'aim', ...sent.aim });
  ashas.send({ type: 'signal', to: 1, data: {} });
  await shoot(asha, own.id);
  await made(asha.put(`${own.path}/reactions`, { seq: 1, emoji: '👏' }));
  const said = await made(asha.post(`${own.path}/messages`, { text: 'New words' }));
  await expect.poll(() => seats.heard('message').map(({ text }) => text)).toEqual(['New words']);
  await made(asha.delete(`${own.path}/messages/${said.id}`));
  await expect
    .poll(() => [...new Set(seats.messages.map(({ type }) => type))].sort())
    .toEqual(typesOf(serverMessageSchema).filter((type) => type !== 'competition'));
  const [cup] = (await made(ben.get('/api/competitions'))).competitions;
  const hearCup = openSocket(seat.url, `competition=${cup.id}`, { Authorization: `Bearer ${seat.token}` });
  await expect(hearCup).rejects.toThrow('404 competition_not_found');
  expectNothingLeaked(seats.messages);
  expect([...chitras.heard('aim'), ...chitras.heard('signal')]).toEqual([]);
  for (const { socket } of [seats, ashas, chitras]) socket.close();
});

test('its pushes are about its matches alone, quote nothing earlier, and count no other on the badge', async () => {
  const seat = await seatedBy(asha, own.id);
  const inbox = await subscribe(seat, world.push);
  await shoot(ben, outside[1]);
  expect((await viewOf(chitra, outside[1])).reachable).toEqual([]);
  await shoot(chitra, outside[1]);
  await seatedBy(chitra, outside[1]);
  expect(await takePushes(world, inbox)).toEqual([]);

  await shoot(seat, own.id);
  expect((await viewOf(asha, own.id)).reachable).toEqual([1]);
  await shoot(asha, own.id);
  await world.server.advance(180_000);
  expect(inbox.received.map(({ message }) => [message.notification.body, message.app_badge])).toEqual([
    ['Asha missed.', 1],
  ]);
});

test('inside its match, every open route lets it in and tells it nothing more', async () => {
  const seat = await seatedBy(asha, own.id);
  for (const operation of operations.filter(({ name }) => IN_ITS_MATCHES.includes(name))) {
    const answers = await walk(seat, operation, [own.id]);
    const shut = answers.filter(
      ({ status, body }) => status >= 500 || /^(seat_only|match_not_found|unauth)/.test(body.code),
    );
    expect(
      shut.map(({ text }) => text),
      operation.name,
    ).toEqual([]);
    expectNothingLeaked(answers.map(({ text }) => text));
  }
});
