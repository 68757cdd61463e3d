import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../api/core/clock.ts';
import { caller, codeOf, MISS, shoot, signUp, via, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { openSocket } from '../../harness/sockets.ts';
import { SERVICE_KEY, startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';

const HOST_ORIGIN = 'https://chat.example';

let server;
let service;
let receiver;
beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({
    SERVICE_KEY,
    WEBHOOK_SECRET,
    WEBHOOK_URL: receiver.url,
    MATCH_URL: `${HOST_ORIGIN}/games/{id}`,
    CORS_ORIGINS: HOST_ORIGIN,
    OPEN_SIGN_UP: 'off',
  });
  service = caller(server.url, SERVICE_KEY);
});
afterAll(async () => {
  await server.stop();
  await receiver.stop();
});

let userCount = 0;
async function hostedUser(name) {
  const externalId = `user/${++userCount}`;
  const path = `/api/service/players/${encodeURIComponent(externalId)}`;
  await service.put(path, { name }).expect(201);
  const { player, token } = (await service.post(`${path}/sessions`).expect(201)).body;
  return { ...via({ ...player, token }, server.url), externalId, path };
}

async function hostedMatch(options = {}) {
  const [asha, ben] = [await hostedUser('Asha'), await hostedUser('Ben')];
  const { body } = await service
    .post('/api/service/matches', { players: [asha.externalId, ben.externalId], ...options })
    .expect(201);
  await server.advance(0);
  return { id: body.id, asha, ben };
}

describe('its users', () => {
  test('saving a user again, or six times at once, is the same player with the newest name', async () => {
    const answers = await Promise.all(
      [1, 2, 3, 4, 5, 6].map(() => service.put('/api/service/players/same', { name: 'Asha' })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 201]);
    const { id } = answers[0].body.player;
    await service.put('/api/service/players/same', { name: 'Asha R' }).expect(200, { player: { id, name: 'Asha R' } });
  });

  test('a match has its seats filled and no invite, and the same key gives the same match', async () => {
    const users = await Promise.all(['Asha', 'Ben', 'Carla', 'Dev'].map(hostedUser));
    const create = () =>
      service
        .post('/api/service/matches', { players: users.map((user) => user.externalId) })
        .set('Idempotency-Key', 'g1');
    const { body } = await create().expect(201);
    await create().expect(201, body);
    await service.get(`/api/service/matches/${body.id}`).expect(200, body);
    expect(await viewOf(users[2], body.id)).toMatchObject({ status: 'playing', seat: 2, code: null });
  });

  test('an unknown or repeated user is refused with the cause', async () => {
    const { externalId } = await hostedUser('Asha');
    const create = (players) => service.post('/api/service/matches', { players });
    expect((await create([externalId, 'nobody']).expect(404)).body.detail).toContain('"nobody"');
    expect((await create([externalId, externalId]).expect(422)).body.detail).toContain('different players');
  });

  test('the host can sign a user out everywhere, and delete them', async () => {
    const { id, asha, ben } = await hostedMatch();
    await service.delete(`${asha.path}/sessions`).expect(204);
    await asha.get('/api/me').expect(401);
    await service.delete(asha.path).expect(204);
    await service.post(`${asha.path}/sessions`).expect(404);
    expect(await viewOf(ben, id)).toMatchObject({ status: 'over', players: [{ deleted: true }, { name: 'Ben' }] });
  });

  test('a user who is signed out cannot come back with a code that they made', async () => {
    const asha = await hostedUser('Asha');
    const makeCode = async (path) => (await asha.post(`/api/me/${path}`).expect(201)).body.code;
    const kept = await makeCode('recovery-code/next');
    await asha.put('/api/me/recovery-code', { code: kept }).expect(204);
    const codes = [kept, await makeCode('recovery-code/next'), await makeCode('link-codes')];
    await service.delete(`${asha.path}/sessions`).expect(204);
    for (const code of codes) await caller(server.url).post('/api/sessions', { code }).expect(404);
  });

  test('open sign-up is off', async () => {
    expect(await codeOf(caller(server.url).post('/api/players', { name: 'Eve' }))).toBe('403 sign_up_closed');
  });

  test("a wrong key, a player's token, and the right key from a browser are each refused", async () => {
    const asha = await hostedUser('Asha');
    for (const token of [undefined, `${SERVICE_KEY}x`, SERVICE_KEY.slice(0, -1), asha.token]) {
      expect(await codeOf(caller(server.url, token).post(`${asha.path}/sessions`))).toBe('401 wrong_service_key');
    }
    expect(await codeOf(service.post(`${asha.path}/sessions`).set('Origin', HOST_ORIGIN))).toBe('403 foreign_origin');
    await service.get('/api/me').expect(401);
  });

  test("one player's token is no use on another's match", async () => {
    const [{ id }, carla] = [await hostedMatch(), await hostedUser('Carla')];
    expect(await codeOf(carla.post(`/api/matches/${id}/shots`, { seq: 0, ...MISS }))).toBe('404 match_not_found');
    const { ticket } = (await carla.post('/api/tickets').expect(201)).body;
    await expect(openSocket(server.url, `match=${id}&ticket=${ticket}`)).rejects.toThrow('404 match_not_found');
  });
});

describe('its notifications', () => {
  const deliveriesFor = (id) => receiver.deliveries.filter(({ event }) => event.data.matchId === id);
  const takenFor = (id) => deliveriesFor(id).filter(({ taken }) => taken);

  test('turn, reminder and result events come signed, with the seq and a link from MATCH_URL', async () => {
    const { id, asha, ben } = await hostedMatch({ turnDays: 1 });
    await shoot(asha, id);
    await server.advance(0);
    await server.advance(20 * HOUR);
    await server.advance(5 * HOUR);

    const events = takenFor(id).map(({ event }) => event);
    expect(events.map(({ type, data }) => `${data.seq} ${type} ${data.player.name}`).sort()).toEqual([
      '0 match.turn Asha',
      '1 match.reminder Ben',
      '1 match.turn Ben',
      '2 match.ended Asha',
      '2 match.ended Ben',
    ]);
    expect(events[1].data).toMatchObject({
      player: { externalId: ben.externalId, seat: 1 },
      url: `${HOST_ORIGIN}/games/${id}`,
    });
    expect(events[4].data.result).toEqual({ winner: 0, reason: 'time' });
    expect(new Set(takenFor(id).map((delivery) => delivery.id)).size).toBe(5);
  });

  test('an event is sent again under the same id after an error or a redirect, which is not followed', async () => {
    receiver.script.push({ status: 500 }, { status: 307, headers: { Location: '/elsewhere' } }, { status: 404 });
    const { id } = await hostedMatch();
    while (takenFor(id).length === 0) await server.advance(MINUTE);
    expect(deliveriesFor(id)).toMatchObject(Array(4).fill({ path: '/hook', id: takenFor(id)[0].id }));
  });

  test('a receiver that hangs delays no shot, and one that is down for days loses no event', async () => {
    const { id, asha, ben } = await hostedMatch();
    receiver.script.push('hang');
    await shoot(asha, id);
    await expect.poll(() => deliveriesFor(id)).toHaveLength(2);
    await shoot(ben, id);
    // Both shots are answered, and the next event delivered, while the first is still hanging.
    await expect.poll(() => takenFor(id).map(({ event }) => event.data.seq)).toEqual([0, 2]);

    await receiver.stop();
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    for (const wait of [0, HOUR, 6 * DAY]) await server.advance(wait);
    await receiver.start();
    await server.advance(HOUR);
    expect(
      takenFor(id)
        .map(({ event }) => event.data.seq)
        .sort(),
    ).toEqual([0, 1, 2, 3]);
  });

  test('an event is given up after a week', async () => {
    const waiting = () => server.context.prisma.job.count({ where: { kind: 'webhook' } });
    await receiver.stop();
    const lost = await hostedMatch();
    for (let halfDays = 1; halfDays < 14; halfDays++) await server.advance(12 * HOUR);
    expect(await waiting()).toBeGreaterThan(0);
    for (let days = 0; days < 13 && (await waiting()) > 0; days++) await server.advance(DAY);
    expect(await waiting()).toBe(0);
    expect(server.logs.findLast((line) => line.includes('delivery failed'))).toMatch(/"refused".*ECONNREFUSED/);
    await receiver.start();
    await server.advance(HOUR);
    expect(deliveriesFor(lost.id)).toEqual([]);
  });
});

describe('its pages', () => {
  const preflight = (origin) =>
    fetch(`${server.url}/api/matches`, {
      method: 'OPTIONS',
      headers: {
        Origin: origin,
        'Access-Control-Request-Method': 'POST',
        'Access-Control-Request-Headers': 'authorization',
      },
    });

  test('a listed origin may call with a bearer token, never with a cookie, and may frame the app', async () => {
    const asha = await hostedUser('Asha');
    const { headers } = await preflight(HOST_ORIGIN);
    expect([headers.get('access-control-allow-origin'), headers.get('access-control-allow-credentials')]).toEqual([
      HOST_ORIGIN,
      null,
    ]);
    await asha.get('/api/me').set('Origin', HOST_ORIGIN).expect(200).expect('Access-Control-Allow-Origin', HOST_ORIGIN);

    const withCookie = () => caller(server.url).get('/api/me').set('Cookie', `carrom_session=${asha.token}`);
    await withCookie().expect(200);
    await withCookie().set('Origin', HOST_ORIGIN).expect(401);
    expect((await fetch(server.url)).headers.get('content-security-policy')).toContain(
      `frame-ancestors 'self' ${HOST_ORIGIN}`,
    );
  });

  test('a foreign origin is refused, whatever it brings', async () => {
    const { id, asha } = await hostedMatch();
    const foreign = `${HOST_ORIGIN}.evil.example`;
    expect((await preflight(foreign)).headers.get('access-control-allow-origin')).toBeNull();
    expect(await codeOf(asha.get('/api/me').set('Origin', foreign))).toBe('403 foreign_origin');
    const cookie = { Cookie: `carrom_session=${asha.token}` };
    await expect(openSocket(server.url, `match=${id}`, { ...cookie, Origin: foreign })).rejects.toThrow(
      '403 foreign_origin',
    );
    await expect(openSocket(server.url, `match=${id}`, { ...cookie, Origin: HOST_ORIGIN })).rejects.toThrow('401');
  });

  test('a ticket opens a socket once, and not after a minute', async () => {
    const { id, asha } = await hostedMatch();
    const issue = async () => (await asha.post('/api/tickets').expect(201)).body.ticket;
    const open = (ticket) => openSocket(server.url, `match=${id}&ticket=${ticket}`, { Origin: HOST_ORIGIN });
    const [used, late] = [await issue(), await issue()];

    const tries = await Promise.allSettled([open(used), open(used), open(used)]);
    expect(tries.map((each) => each.reason?.message ?? each.value.messages[0].type).sort()).toEqual([
      '401 bad_ticket',
      '401 bad_ticket',
      'sync',
    ]);
    await server.advance(MINUTE);
    await expect(open(late)).rejects.toThrow('401 bad_ticket');
    await expect(open(asha.token)).rejects.toThrow('401 bad_ticket');
    for (const secret of [used, late, asha.token, SERVICE_KEY]) expect(server.logs.join('')).not.toContain(secret);
  });

  test("a framed page swaps its ticket for a session that can play, cannot take the account, and ends with the host's", async () => {
    const { id, asha } = await hostedMatch();
    const { ticket } = (await asha.post('/api/tickets').expect(201)).body;
    const redeem = () => caller(server.url).post('/api/tickets/redemption', { ticket });
    const { body, headers } = await redeem().expect(201);
    expect(headers['set-cookie']).toBeUndefined();
    expect(await codeOf(redeem())).toBe('401 bad_ticket');

    const frame = via({ ...body.player, token: body.token }, server.url);
    await shoot(frame, id);
    expect(await codeOf(frame.post('/api/me/recovery-code/next'))).toBe('403 frame_session');
    const [device] = (await asha.get('/api/me/devices')).body.devices;
    await asha.delete(`/api/me/devices/${device.id}`).expect(204);
    await frame.get('/api/me').expect(401);
  });
});

test('with none of the settings given, all of it is off', async () => {
  const plain = await startServer();
  const asha = await signUp(plain.url, 'Asha');
  const { body } = await caller(plain.url, SERVICE_KEY).put('/api/service/players/a', { name: 'A' }).expect(401);
  expect(body.detail).toContain('no SERVICE_KEY');
  await asha.get('/api/me').set('Origin', HOST_ORIGIN).expect(403);
  expect((await fetch(plain.url)).headers.get('content-security-policy')).toMatch(/frame-ancestors 'self'$/);
  await plain.stop();
});
