import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { isFromOurPages } from '../../api/core/http/origin.ts';
import { limit, RATES } from '../../api/core/limits.ts';
import { caller, signUp, startMatch, via } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { seatedBy, startLinkedMatch } from '../seats/testing/seats.ts';

let server;
beforeAll(async () => {
  server = await startServer({ RATE_LIMITS: 'on' });
});
afterAll(() => server.stop());

/** Uses up all but a few of a rate, so that the test need not send them. */
function leave(count, rate, key) {
  const row = {
    key: `${rate}:${key}`,
    points: RATES[rate].count - count,
    expire: Date.now() + RATES[rate].seconds * 1000,
  };
  return server.context.prisma.rateCounter.upsert({ where: { key: row.key }, create: row, update: row });
}

async function anotherNode(settings = {}) {
  const node = await startServer({ ...server.env, ...settings });
  onTestFinished(() => node.stop());
  return node;
}

const newPlayer = (forwardedFor, { url } = server) =>
  caller(url).post('/api/players', { name: 'Asha' }).set('X-Forwarded-For', forwardedFor);

describe('rates', () => {
  test('one too many gets 429 with Retry-After, and other addresses are not held up', async () => {
    await leave(1, 'newPlayers', '192.0.2.1');
    await newPlayer('192.0.2.1').expect(201);
    const { headers, body } = await newPlayer('192.0.2.1').expect(429);
    expect(Number(headers['retry-after'])).toBeGreaterThan(RATES.newPlayers.seconds / 2);
    expect(body.detail).toMatch(/Try again in \d+ minutes/);
    expect(body.limit).toBe('newPlayers');
    await newPlayer('192.0.2.2').expect(201);
  });

  test("whoever holds one link's key uses up neither the player's rates nor those of another link", async () => {
    const first = await startLinkedMatch(server.url);
    const second = await startLinkedMatch(server.url, { ben: first.ben });
    const [greedy, other] = [await seatedBy(first.asha, first.id), await seatedBy(second.asha, second.id)];
    for (let count = 0; count < RATES.testPushes.count; count++) await greedy.post('/api/push/check');
    const answers = await Promise.all([greedy, other, first.ben].map((each) => each.post('/api/push/check')));
    expect(answers.map(({ body }) => body.code)).toEqual(['rate_limited', 'not_subscribed', 'not_subscribed']);
  });

  test('the address is the one that a proxy on this machine added, and an IPv6 address is its whole /64', async () => {
    await leave(0, 'newPlayers', '192.0.2.3');
    await newPlayer('198.51.100.9, 192.0.2.3').expect(429);
    await newPlayer('::ffff:192.0.2.3').expect(429);

    await leave(1, 'newPlayers', '32.1.13.184.0.0.0.1');
    await newPlayer('2001:db8:0:1::1').expect(201);
    await newPlayer('2001:db8:0:1:ffff::2').expect(429);
    await newPlayer('2001:db8:0:2::1').expect(201);
  });

  test("a player's requests, and a stranger's, each have a rate", async () => {
    const asha = await signUp(server.url, 'Asha');
    await leave(1, 'playerRequests', asha.id);
    await asha.get('/api/me').expect(200);
    await asha.get('/api/me').expect(429);

    await leave(1, 'strangerRequests', '192.0.2.4');
    const guessToken = () => caller(server.url, 'guess').get('/api/me').set('X-Forwarded-For', '192.0.2.4');
    await guessToken().expect(401);
    await guessToken().expect(429);
  });

  test('guesses sent all at once get no more tries than the rate, and a right code costs none', async () => {
    const asha = await signUp(server.url, 'Asha');
    const { code, inviteToken } = (await asha.post('/api/matches').expect(201)).body;
    const look = (guess) => caller(server.url).get(`/api/invites/${guess}`).set('X-Forwarded-For', '192.0.2.5');
    await leave(20, 'wrongCodes', '192.0.2.5');
    for (let count = 0; count <= 20; count++) await look(code).expect(200);

    const answers = await Promise.all(Array.from({ length: 50 }, (_, index) => look(`ZZZZ${index + 10}`)));
    expect(answers.filter(({ status }) => status === 404)).toHaveLength(20);
    expect((await look(code).expect(429)).body.detail).toContain('in 24 hours');
    await look(inviteToken).expect(200);
    const page = await fetch(`${server.url}/join/${code}`, { headers: { 'X-Forwarded-For': '192.0.2.5' } });
    expect(await page.text()).not.toContain('Asha');
  });

  test('guesses from all over one IPv6 /48 are counted together', async () => {
    const guess = (from) => caller(server.url).get('/api/invites/ZZZZZZ').set('X-Forwarded-For', from);
    await leave(2, 'wrongNetworkCodes', '32.1.13.184.0.7');
    for (const from of ['2001:db8:7:1::1', '2001:db8:7:2::1', '2001:db8:8:1::1']) await guess(from).expect(404);
    await guess('2001:db8:7:3::1').expect(429);
  });

  test('a hall of 150 on one address gets in, though all open a dead link and one of them guesses', async () => {
    const inHall = (sent) => sent.set('X-Forwarded-For', '192.0.2.8');
    const hall = [];
    while (hall.length < 150) {
      await inHall(caller(server.url).get('/api/invites/DEAD00')).expect(404);
      hall.push(caller(server.url, (await newPlayer('192.0.2.8').expect(201)).body.token));
    }
    const [host, guesser, guest] = hall;
    const { code } = (await inHall(host.post('/api/matches')).expect(201)).body;
    const guesses = await Promise.all(
      Array.from({ length: 30 }, (_, n) => inHall(guesser.get(`/api/invites/ZZZZ${n + 10}`))),
    );
    expect(guesses.filter(({ status }) => status === 404)).toHaveLength(RATES.wrongGuesses.count);
    await inHall(guesser.post(`/api/invites/${code}/accept`)).expect(429);
    await inHall(guest.post(`/api/invites/${code}/accept`)).expect(200);
    const counted = await server.context.prisma.rateCounter.findUnique({ where: { key: 'wrongCodes:192.0.2.8' } });
    expect(counted.points).toBe(1 + RATES.wrongGuesses.count);
  });

  test.skipIf(!clusterUrl)("a player's requests that come together on two nodes get exactly what is left", async () => {
    const asha = await signUp(server.url, 'Asha');
    const pages = [asha, via(asha, (await anotherNode()).url)];
    await leave(47, 'playerRequests', asha.id);
    const answers = await Promise.all(Array.from({ length: 100 }, (_, index) => pages[index % 2].get('/api/me')));
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(47);
  });

  test.skipIf(!clusterUrl)('hold across nodes', async () => {
    const other = await anotherNode();
    const asha = await signUp(server.url, 'Asha');
    await leave(2, 'newMatches', asha.id);
    await asha.post('/api/matches').expect(201);
    await via(asha, other.url).post('/api/matches').expect(201);
    await asha.post('/api/matches').expect(429);
    await via(asha, other.url).post('/api/matches').expect(429);
  });

  test.skipIf(!clusterUrl)(
    'take no notice of X-Forwarded-For with TRUST_PROXY=0, and are lifted by RATE_LIMITS=off',
    async () => {
      const [direct, unlimited] = [
        await anotherNode({ TRUST_PROXY: '0' }),
        await anotherNode({ TRUST_PROXY: '0', RATE_LIMITS: 'off' }),
      ];
      await leave(0, 'newPlayers', '127.0.0.1');
      await newPlayer('192.0.2.6', direct).expect(429);
      await newPlayer('192.0.2.6', unlimited).expect(201);
      await server.context.prisma.rateCounter.deleteMany();
    },
  );
});

test.each([
  [true, { 'X-Forwarded-Proto': 'https' }, undefined],
  [true, { Referer: 'https://carrom.example/m/1' }, undefined],
  [true, {}, 'https://carrom.example'],
  [false, { Referer: 'http://192.168.1.20:3000/' }, 'https://carrom.example'],
  [false, {}, undefined],
])('a renewed cookie is Secure: %s, with %j and PUBLIC_URL %s', async (isSecure, headers, PUBLIC_URL) => {
  const { id, token } = await signUp(server.url, 'Asha');
  const { prisma, settings } = server.context;
  await prisma.session.updateMany({ where: { playerId: id }, data: { lastSeenAt: new Date(0) } });
  settings.PUBLIC_URL = PUBLIC_URL;
  onTestFinished(() => void Object.assign(settings, { PUBLIC_URL: undefined }));
  const answer = await caller(server.url)
    .get('/api/me')
    .set({ ...headers, Cookie: `carrom_session=${token}` });
  expect(answer.headers['set-cookie'][0].includes('; Secure')).toBe(isSecure);
});

test('a player at the limit of unfinished matches can make or join another only after ending one', async () => {
  const [asha, ben] = [await signUp(server.url, 'Asha'), await signUp(server.url, 'Ben')];
  const { id } = (await asha.post('/api/matches').expect(201)).body;
  await server.context.prisma.$executeRaw`
    WITH copies AS (
      INSERT INTO matches SELECT (json_populate_record(matches, json_build_object('id', gen_random_uuid(), 'code', NULL, 'invite_token', NULL))).*
      FROM matches, generate_series(2, ${limit.unfinishedMatches}::int) WHERE id = ${id}::uuid RETURNING id
    )
    INSERT INTO seats SELECT (json_populate_record(seats, json_build_object('match_id', copies.id))).*
    FROM seats, copies WHERE match_id = ${id}::uuid`;
  const { code } = (await ben.post('/api/matches').expect(201)).body;

  expect((await asha.post('/api/matches').expect(409)).body.detail).toContain('at most 1000');
  expect((await asha.post(`/api/invites/${code}/accept`).expect(409)).body.code).toBe('limit_reached');
  await asha.post(`/api/matches/${id}/cancellation`).expect(200);
  await asha.post(`/api/invites/${code}/accept`).expect(200);
});

test('a body may be nested only so deep, even where anything is allowed', async () => {
  const asha = await signUp(server.url, 'Asha');
  const send = (path, depth) =>
    asha
      .post(path)
      .type('json')
      .send(`{"level":"easy","record":{"meta":${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}}}`);
  expect((await send('/api/computer-wins', limit.nesting)).body.detail).not.toContain('nested');
  for (const answer of [
    await send('/api/computer-wins', limit.nesting + 1),
    await send('/api/computer-wins', 100_000),
  ]) {
    expect(answer).toMatchObject({ status: 400, body: { detail: 'The body is nested more than 32 deep.' } });
  }
});

describe('overload', () => {
  function lower(name, value) {
    const before = limit[name];
    limit[name] = value;
    onTestFinished(() => void Object.assign(limit, { [name]: before }));
  }

  function hangUpLater(count, head, { port } = server) {
    const sockets = Array.from({ length: count }, () => connect(port, '127.0.0.1').on('error', () => {}));
    onTestFinished(() => sockets.forEach((socket) => void socket.destroy()));
    return Promise.all(sockets.map(async (socket) => (await once(socket, 'connect')) && socket.write(head) && socket));
  }

  test.skipIf(!clusterUrl)(
    'is shed with 503 and Retry-After while the database is stuck, and passes when it moves again',
    async () => {
      const asha = await signUp(server.url, 'Asha');
      const blocker = new pg.Client(server.env.DATABASE_URL);
      await blocker.connect();
      await blocker.query('BEGIN; LOCK TABLE sessions');

      lower('requestsWaitingInAll', 20);
      const sent = Array.from({ length: 30 }, () =>
        fetch(`${server.url}/api/me`, { headers: { Authorization: `Bearer ${asha.token}` } }),
      );
      const shed = await Promise.any(
        sent.map(async (answer) => ((await (await answer).json()).code === 'overloaded' ? answer : Promise.reject())),
      );
      expect([shed.status, shed.headers.get('retry-after')]).toEqual([503, '2']);
      await caller(server.url).get('/healthz').expect(200);

      await blocker.end();
      await Promise.all(sent);
      await asha.get('/api/me').expect(200);
    },
  );

  const halfSent = (path, from, bytes) =>
    `POST ${path} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: ${from}\r\nContent-Length: ${bytes}\r\n\r\n{`;
  const statusOn = async (socket) => String((await once(socket, 'data'))[0]).split(' ')[1];

  test('cannot be caused by half-sent bodies: the address with the most loses its oldest, and its hall gets in', async () => {
    lower('arrivingBytes', 500_000);
    const [slow] = await hangUpLater(1, halfSent('/api/players', '192.0.2.9', 15));
    await newPlayer('192.0.2.7').expect(201);
    const [oldest] = await hangUpLater(1, halfSent('/api/players', '192.0.2.7', 16_000));
    await newPlayer('192.0.2.7').expect(201);
    await hangUpLater(40, halfSent('/api/players', '192.0.2.7', 16_000));
    expect(await statusOn(oldest)).toBe('503');
    await newPlayer('192.0.2.7').expect(201);
    slow.write('"name":"Asha"}');
    expect(await statusOn(slow)).toBe('201');
  });

  test('exports that are not read hold two places a player, and are cut off', async () => {
    const asha = await signUp(server.url, 'Asha');
    // More than a connection's buffers hold.
    const actions = ['x'.repeat(16_000_000)];
    await server.context.prisma.dailyAttempt.create({
      data: { playerId: asha.id, day: 0, score: 1, actions, sentAt: new Date() },
    });
    const head = `GET /api/me/export HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${asha.token}\r\n\r\n`;
    const untilAttempt = (socket) =>
      new Promise((resolve) =>
        socket.on('close', resolve).on('data', (data) => data.includes('xxx') && resolve(socket.pause())),
      );
    const unread = await hangUpLater(limit.exportsEach, head);
    await Promise.all(unread.map(untilAttempt));
    expect((await asha.get('/api/me/export').expect(429)).body.limit).toBe('exportsEach');
    await asha.get('/api/me').expect(200);

    lower('unreadExportSeconds', 0.2);
    lower('exportsInAll', 3);
    lower('exportsEach', 4);
    const [third] = await hangUpLater(1, head);
    await untilAttempt(third);
    await server.context.prisma.dailyAttempt.deleteMany();
    await expect.poll(async () => (await asha.get('/api/me/export')).status).toBe(200);
  });

  test('an export whose reader has gone gives up its place, even from behind another answer', async () => {
    const asha = await signUp(server.url, 'Asha');
    const data = { playerId: asha.id, day: 0, score: 1, actions: ['x'.repeat(16_000_000)], sentAt: new Date() };
    await server.context.prisma.dailyAttempt.create({ data });
    const head = `GET /api/me/export HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${asha.token}\r\n\r\n`;
    const [socket] = await hangUpLater(1, head + head);
    await new Promise((resolve) => socket.on('data', (piece) => piece.includes('xxx') && resolve(socket.destroy())));
    await server.context.prisma.dailyAttempt.deleteMany();
    lower('exportsEach', 1);
    await expect.poll(async () => (await asha.get('/api/me/export')).status).toBe(200);
  });

  test('an export waits longer for a slow reader than another answer would', async () => {
    const asha = await signUp(server.url, 'Asha');
    const data = { playerId: asha.id, day: 0, score: 1, actions: ['x'.repeat(16_000_000)], sentAt: new Date() };
    await server.context.prisma.dailyAttempt.create({ data });
    lower('unreadAnswerSeconds', 0.05);
    const answer = await fetch(`${server.url}/api/me/export`, { headers: { Authorization: `Bearer ${asha.token}` } });
    let bytes = 0;
    for await (const { length } of answer.body) {
      if (bytes < 100_000 && bytes + length >= 100_000) await sleep(500);
      bytes += length;
    }
    await server.context.prisma.dailyAttempt.deleteMany();
    expect(bytes).toBeGreaterThan(16_000_000);
  });

  const get = (path, more = '') => `GET ${path} HTTP/1.1\r\nHost: x\r\n${more}\r\n`;
  const heardOn = async (socket) => (await socket.toArray().catch(() => [])).join('');

  test('requests sent on a connection without waiting are answered in order, and too many close it', async () => {
    const [few] = await hangUpLater(
      1,
      get('/api/me').repeat(limit.requestsBehind) + get('/healthz', 'Connection: close\r\n'),
    );
    expect((await heardOn(few)).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual([
      ...Array(limit.requestsBehind).fill('401'),
      '200',
    ]);

    const run = vi.spyOn(server.context.turns, 'run');
    onTestFinished(() => run.mockRestore());
    const [many] = await hangUpLater(1, get('/api/docs').repeat(500));
    await heardOn(many);
    expect(run).toHaveBeenCalledTimes(1);
  });

  test('an origin with a Latin-1 letter is refused, behind another request too, however many came before', async () => {
    const request = { headers: { origin: 'http://ours.test' }, host: 'ours.test' };
    for (let count = 0; count < 100_000; count++) isFromOurPages(request, server.context.settings);
    const socket = connect(server.port, '127.0.0.1');
    socket.write(get('/healthz') + get('/api/me', 'Origin: http://\xC3\x80.test\r\nConnection: close\r\n'), 'latin1');
    expect((await heardOn(socket)).match(/(?<=HTTP\/1.1 )\d+/g)).toEqual(['200', '403']);
  });

  test("an answer's length is given to HEAD and to HTTP/1.0", async () => {
    for (const line of ['HEAD /healthz HTTP/1.1\r\nConnection: close', 'GET /healthz HTTP/1.0']) {
      const [socket] = await hangUpLater(1, `${line}\r\nHost: x\r\n\r\n`);
      expect(await heardOn(socket)).toMatch(/^Content-Length: [1-9]/m);
    }
  });

  test('idle connections make way for a newcomer, but sockets and requests under way do not', async () => {
    const node = await startServer();
    onTestFinished(() => node.stop());
    const asha = await signUp(node.url, 'Asha');
    const { body: match } = await asha.post('/api/matches', {}).expect(201);
    const headers = { Authorization: `Bearer ${asha.token}` };
    const live = new WebSocket(`ws://127.0.0.1:${node.port}/api/live?match=${match.id}`, { headers });
    await once(live, 'open');
    const [sending] = await hangUpLater(1, get('/healthz') + halfSent('/api/players', '192.0.2.12', 15), node);
    expect(await statusOn(sending)).toBe('200');

    lower('idleConnections', 3);
    const [used] = await hangUpLater(1, get('/healthz'), node);
    expect(await statusOn(used)).toBe('200');
    const [unfinished] = await hangUpLater(1, 'GET /', node);
    await hangUpLater(3, 'GET /', node);
    await Promise.all([used, unfinished].map(heardOn));

    await asha.get('/api/me').expect(200);
    sending.write('"name":"Asha"}');
    expect(await statusOn(sending)).toBe('201');
    live.ping();
    await once(live, 'pong');
  });

  test('a connection beyond the most that a node keeps is closed', async () => {
    lower('connections', 1);
    const node = await startServer();
    onTestFinished(() => node.stop());
    const [first] = await hangUpLater(1, get('/healthz'), node);
    expect(await statusOn(first)).toBe('200');
    const [second] = await hangUpLater(1, get('/healthz'), node);
    expect(await heardOn(second)).toBe('');
  });

  test.for(['websocket', 'h2c'])('an upgrade to %s behind another request closes only that connection', async (to) => {
    const upgrade = get('/api/live', `Connection: Upgrade\r\nUpgrade: ${to}\r\n`);
    const [socket] = await hangUpLater(1, get('/api/me') + upgrade);
    expect(await heardOn(socket)).toBe('');
    await caller(server.url).get('/healthz').expect(200);
  });

  test("a player's half-sent large bodies are few, and take none of the node's places", async () => {
    const [asha, ben] = [await signUp(server.url, 'Asha'), await signUp(server.url, 'Ben')];
    const head = halfSent('/api/computer-wins', '192.0.2.11', 200_000).replace(
      'Host',
      `Authorization: Bearer ${asha.token}\r\nHost`,
    );
    lower('largeBodiesWaiting', 1);
    const sockets = await hangUpLater(limit.requestsAtOnce + 2, head);
    expect(await Promise.any(sockets.map(statusOn))).toBe('429');
    const where = { key: `computerWins:${asha.id}`, points: { gte: 3 } };
    await expect.poll(() => server.context.prisma.rateCounter.count({ where })).toBe(1);
    lower('requestsInFlight', 1);
    await expect.poll(async () => (await ben.get('/api/me')).status).toBe(200);
  });

  test('a stranger is refused before a large body is read', async () => {
    const [socket] = await hangUpLater(1, halfSent('/api/computer-wins', '192.0.2.10', 200_000));
    expect(await statusOn(socket)).toBe('401');
  });

  test.skipIf(!clusterUrl)(
    'a burst that is stuck leaves the pool to others, and what waited is refused if its session has ended',
    async () => {
      const [{ asha, id }, other] = [await startMatch(server.url), await signUp(server.url, 'Chitra')];
      const blocker = new pg.Client(server.env.DATABASE_URL);
      await blocker.connect();
      onTestFinished(() => blocker.end());
      await blocker.query('BEGIN; LOCK TABLE actions');

      const run = vi.spyOn(server.context.turns, 'run');
      onTestFinished(() => run.mockRestore());
      const sent = Promise.all(Array.from({ length: 40 }, () => asha.get(`/api/matches/${id}/record`)));
      await expect.poll(() => run.mock.calls.length).toBe(40);
      await other.get('/api/me').expect(200);
      await server.context.prisma.session.deleteMany({ where: { playerId: asha.id } });
      await blocker.query('COMMIT');
      const statuses = (await sent).map(({ status }) => status).sort();
      expect(statuses).toEqual(statuses.map((_, index) => (index < limit.requestsAtOnce ? 200 : 401)));
    },
  );
});
