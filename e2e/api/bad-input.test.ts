import { request as httpRequest } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { caller, MISS, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { UNIT } from '../../shared-sim/index.ts';

// A coin lies on the middle of seat 0's baseline.
const position = {
  pieces: [
    { id: 0, x: 0, y: 0 },
    { id: 1, x: 0, y: -250 * UNIT },
    { id: 10, x: 100 * UNIT, y: 0 },
  ],
  turn: 0,
  queen: { state: 'open' },
};
const LEGAL = { ...MISS, seq: 0, placement: 10_000 };

let server;
let table;
let shots;
let untouched;
beforeAll(async () => {
  server = await startServer();
  table = await startMatch(server.url, { position });
  shots = `/api/matches/${table.id}/shots`;
  untouched = await viewOf(table.asha, table.id);
});
afterEach(async () => {
  expect(await viewOf(table.asha, table.id)).toEqual(untouched);
  expect(await server.context.prisma.action.count({ where: { matchId: table.id } })).toBe(0);
});
afterAll(() => server.stop());

async function expectProblem(sent, status, code, detail) {
  const { body } = await sent.expect(status).expect('Content-Type', 'application/problem+json');
  expect(body).toMatchObject({ status, code, type: `/api/docs#${code}`, detail: expect.stringMatching(detail) });
}

test.for([
  [{ power: 10_001 }, 'The power must be at most 10000.'],
  [{ power: -1 }, 'The power must be at least 0.'],
  [{ angle: 180_001 }, 'The angle must be at most 180000.'],
  [{ placement: -21_911 }, 'The placement must be at least -21910.'],
  [{ angle: 1.5 }, 'The angle must be a whole number.'],
  [{ angle: '0' }, 'The angle must be a number.'],
  [{ power: null }, 'The power must be a number.'],
  [{ seq: undefined }, 'The seq is missing.'],
  [{ seq: 2 ** 31 }, 'The seq must be at most 2147483647.'],
])('a shot with %j is malformed: %s', async ([change, detail]) => {
  await expectProblem(table.asha.post(shots, { ...LEGAL, ...change }), 400, 'malformed', detail);
});

test.for(['{"seq": 0,', '[]', 'null', 'seq=0', '\0'])('a body of %j is malformed', async (text) => {
  await expectProblem(table.asha.post(shots).type('json').send(text), 400, 'malformed', /body/);
});

test('an oversized body gets 413, and the limit', async () => {
  await expectProblem(
    table.asha.post(shots, { ...LEGAL, padding: 'x'.repeat(20_000) }),
    413,
    'too_large',
    /16384 bytes/,
  );
});

test('a striker on top of a coin gets 422', async () => {
  await expectProblem(table.asha.post(shots, { ...LEGAL, placement: 0 }), 422, 'illegal_placement', /striker/i);
});

test('a shot out of turn gets 409', async () => {
  await expectProblem(table.ben.post(shots, LEGAL), 409, 'out_of_turn', /not your turn/);
});

test('a shot at another seq or hash gets 409', async () => {
  await expectProblem(table.asha.post(shots, { ...LEGAL, seq: 1 }), 409, 'stale', /changed/);
  await expectProblem(table.asha.post(shots, { ...LEGAL, hash: '0'.repeat(16) }), 409, 'stale', /differs/);
});

test('a placement when a shot is due gets 409', async () => {
  await expectProblem(
    table.asha.post(`/api/matches/${table.id}/placements`, { seq: 0, x: 0, y: 0 }),
    409,
    'wrong_action',
    /no coin to place/,
  );
});

test("someone else's match is not found", async () => {
  const carla = await signUp(server.url, 'Carla');
  await expectProblem(carla.post(shots, LEGAL), 404, 'match_not_found', /no seat/);
  await expectProblem(carla.post(`/api/invites/${table.code}/accept`), 409, 'match_full', /taken/);
});

test('no identity, or a made-up one, gets 401', async () => {
  await expectProblem(caller(server.url).post(shots, LEGAL), 401, 'unauthenticated', /not signed in/);
  await expectProblem(caller(server.url, 'made-up').post(shots, LEGAL), 401, 'unauthenticated', /not signed in/);
});

test('a NUL in a name is malformed, and in an id or a code finds nothing', async () => {
  await expectProblem(
    caller(server.url).post('/api/players', { name: 'A\0' }),
    400,
    'malformed',
    /name must not contain/,
  );
  await expectProblem(table.asha.get(`/api/matches/${table.id}%00`), 404, 'match_not_found', /no such match/);
  await expectProblem(table.asha.post('/api/invites/ABC%00DE/accept'), 404, 'invite_not_found', /no invite/);
});

test('a broken escape in the address, or an unknown route, gets a problem document too', async () => {
  await expectProblem(table.asha.get('/api/matches/%E0%A4'), 400, 'malformed', /escape/);
  await expectProblem(table.asha.get('/api/nothing'), 404, 'not_found', /nothing/);
});

test('so does a broken escape in a file’s name, and headers that are too long', async () => {
  const file = await fetch(`${server.url}/assets/%zz.js`);
  expect(await file.json()).toMatchObject({ status: 400, detail: expect.stringContaining('escape') });
  const long = await fetch(`${server.url}/api/me`, { headers: { Cookie: 'a'.repeat(66_000) } });
  expect(long.status).toBe(431);
  expect(await long.json()).toMatchObject({ code: 'headers_too_large', detail: expect.stringContaining('65536') });
});

test('the cookie is HttpOnly and SameSite, is the same player, and is no use to another site', async () => {
  const stranger = caller(server.url);
  const { headers, body } = await stranger.post('/api/players', { name: 'Dev' }).expect(201);
  const [cookie] = headers['set-cookie'];
  expect(cookie).toMatch(/Max-Age=34560000; .*HttpOnly; SameSite=Lax$/);

  const asDev = (sent) => sent.set('Cookie', cookie.split(';')[0]);
  await asDev(stranger.post('/api/players', { name: 'Other' })).expect(200, body);
  await asDev(stranger.post('/api/matches')).set('Origin', server.url).expect(201);
  for (const origin of ['https://elsewhere.example', 'null']) {
    await expectProblem(
      asDev(stranger.post('/api/matches')).set('Origin', origin),
      403,
      'foreign_origin',
      /not allowed/,
    );
  }
});

test('a client that offers to upgrade to h2c is answered as any other', async () => {
  const headers = { Connection: 'Upgrade, HTTP2-Settings', Upgrade: 'h2c', 'HTTP2-Settings': '' };
  const response = await new Promise((resolve) =>
    httpRequest(`${server.url}/api/players`, { method: 'POST', headers, agent: false }, resolve).end('{"name":"Java"}'),
  );
  expect(JSON.parse((await response.toArray()).join('')).player.name).toBe('Java');
});

test("an invite's page names the host as text, and fetching it takes no seat", async () => {
  const host = await signUp(server.url, `"><script>$&</script>`);
  const { body: invite } = await host.post('/api/matches').expect(201);
  const page = await (await fetch(`${server.url}/join/${invite.code}`)).text();
  expect(page).toContain('content="&#34;&#62;&#60;script&#62;$&#38;&#60;/script&#62; invites you to carrom"');
  expect(page).toContain(`<meta property="og:image" content="${server.url}/pictures/`);
  expect(await viewOf(host, invite.id)).toEqual(invite);
});
