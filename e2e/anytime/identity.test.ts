import { describe, expect, onTestFinished, test } from 'vitest';
import { DAY, MINUTE } from '../../api/core/clock.ts';
import { limit, RATES } from '../../api/core/limits.ts';
import { cleanUp } from '../../api/server/clean-up.ts';
import { linkDevice, startNotifiedMatch, takePushes, useWorld } from '../../harness/anytime.ts';
import { caller, shoot, signUp, via, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { replay } from '../../shared-sim/index.ts';

const world = useWorld();

const signIn = (code, url = world.server.url) => caller(url).post('/api/sessions', { code });
const linkCode = async (player) => (await player.post('/api/me/link-codes').expect(201)).body.code;
async function recoveryCode(player) {
  const { code } = (await player.post('/api/me/recovery-code/next').expect(201)).body;
  await player.put('/api/me/recovery-code', { code }).expect(204);
  return code;
}
const devicesOf = async (player) => (await player.get('/api/me/devices').expect(200)).body.devices;
const cookieOf = (player) => `carrom_session=${player.token}`;

describe('a link code', () => {
  test('gives one more device the seat, however it is typed, and only one of several that try at once', async () => {
    const { id, asha } = await startNotifiedMatch(world);
    const typed = ` ${(await linkCode(asha)).toLowerCase().replace('-', ' ').replaceAll('0', 'o')} `;
    const answers = await Promise.all([signIn(typed), signIn(typed), signIn(typed)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 404, 404]);
    const { token } = answers.find(({ ok }) => ok).body;
    await shoot(via({ ...asha, token }, asha.url), id);
    expect(await devicesOf(asha)).toHaveLength(2);
  });

  test('ends after ten minutes, with the next one, and with the device that made it', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    const [replaced, old] = [await linkCode(asha), await linkCode(asha)];
    await signIn(replaced).expect(404);
    await world.server.advance(10 * MINUTE);
    await signIn(old).expect(404);

    const orphaned = await linkCode(asha);
    await asha.delete(`/api/me/devices/${(await devicesOf(asha))[0].id}`).expect(204);
    await signIn(orphaned).expect(404);
  });

  test('used in a browser that has a player ends that session and its notifications; a wrong one does not', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    await signIn('00000-00000').set('Cookie', cookieOf(ben)).expect(404);
    await ben.get('/api/me').expect(200);
    await signIn(await linkCode(asha))
      .set('Cookie', cookieOf(ben))
      .expect(201);
    await ben.get('/api/me').expect(401);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
  });
});

test('a recovery code brings a player back with no device left, until it is replaced', async () => {
  const { id, asha } = await startNotifiedMatch(world);
  const [replaced, code] = [await recoveryCode(asha), await recoveryCode(asha)];
  await asha.delete(`/api/me/devices/${(await devicesOf(asha))[0].id}`).expect(204);
  await asha.get('/api/me').expect(401);
  await signIn(replaced).expect(404);
  await signIn(code).expect(201);
  await shoot(via({ ...asha, token: (await signIn(code).expect(201)).body.token }, asha.url), id);
});

test('a new recovery code ends the others only once it is confirmed or used', async () => {
  const [asha, ben] = [await signUp(world.server.url, 'Asha'), await signUp(world.server.url, 'Ben')];
  const next = async () => (await asha.post('/api/me/recovery-code/next').expect(201)).body.code;
  const confirm = (code, player = asha) => player.put('/api/me/recovery-code', { code });
  const [old, lost, kept] = [await recoveryCode(asha), await next(), await next()];
  await signIn(old).expect(201);
  await confirm(kept, ben).expect(404);
  await confirm(kept).expect(204);
  await confirm(kept).expect(204);
  for (const ended of [old, lost]) await signIn(ended).expect(404);
  await confirm(lost).expect(404);

  const [pushedOut, used] = [await next(), await next()];
  for (let made = 1; made < limit.unconfirmedRecoveryCodes; made++) await next();
  await signIn(pushedOut).expect(404);
  await signIn(`\u200f${used.replace(/\d/g, (digit) => '٠١٢٣٤٥٦٧٨٩'[digit])}\u200e`).expect(201);
  await signIn(kept).expect(404);
  const overtaken = await next();
  await recoveryCode(asha);
  await signIn(overtaken).expect(404);
  const orphan = await next();
  await asha.delete('/api/me').expect(204);
  await signIn(orphan).expect(404);
});

test('no token or code is stored or logged as it is', async () => {
  const asha = await signUp(world.server.url, 'Asha');
  const codes = [await linkCode(asha), await recoveryCode(asha)];
  await signIn(codes[1]).expect(201);
  const { prisma } = world.server.context;
  const kept = JSON.stringify([
    await prisma.player.findMany(),
    await prisma.session.findMany(),
    await prisma.oneTimeCode.findMany(),
    world.server.logs,
  ]);
  for (const secret of [asha.token, ...codes, ...codes.map((code) => code.replaceAll('-', ''))])
    expect(kept).not.toContain(secret);
});

test('wrong invite and link codes share one allowance, even sent at once; then right ones wait too, but not a recovery code', async () => {
  const server = await startServer({ RATE_LIMITS: 'on' });
  onTestFinished(server.stop);
  const asha = await signUp(server.url, 'Asha');
  const code = await recoveryCode(asha);
  for (let right = 0; right < 3; right++) await signIn(code, server.url).expect(201);

  const guesses = [
    () => asha.get('/api/invites/000000'),
    () => asha.post('/api/invites/000000/accept'),
    () => asha.post('/api/sessions', { code: '0'.repeat(10) }),
    () => asha.get('/api/competition-invites/00000000'),
  ];
  // A made-up forwarding header must not buy a new allowance.
  const answers = await Promise.all(
    Array.from({ length: 32 }, (_, n) => guesses[n % 4]().set('X-Forwarded-For', `192.0.2.${n}`)),
  );
  expect(answers.filter(({ status }) => status === 404)).toHaveLength(RATES.wrongGuesses.count);
  const refused = await asha.post('/api/sessions', { code: await linkCode(asha) }).expect(429);
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(3000);
  await asha.post('/api/sessions', { code }).expect(201);
});

describe('devices', () => {
  test('are listed by browser, and one that is signed out loses its token, socket and notifications', async () => {
    const { id, asha, ben, bens } = await startNotifiedMatch(world);
    const iPhone = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1';
    const { token } = (await signIn(await linkCode(ben)).set('User-Agent', iPhone)).body;
    const phone = via({ ...ben, token }, ben.url);
    const devices = await devicesOf(phone);
    expect(devices).toMatchObject([
      { current: false, notifications: true },
      { current: true, notifications: false, label: 'Safari on iPhone' },
    ]);

    const board = await listen(ben, id);
    await asha.delete(`/api/me/devices/${devices[0].id}`).expect(404);
    await phone.delete(`/api/me/devices/${devices[0].id}`).expect(204);
    await board.closed;
    await ben.get('/api/me').expect(401);
    await shoot(asha, id);
    expect(await takePushes(world, bens)).toEqual([]);
  });

  test('past the limit, the least recently used makes room', async () => {
    const asha = await signUp(world.server.url, 'Asha');
    let newest = asha;
    for (let count = 0; count < limit.devices; count++) newest = await linkDevice(newest);
    expect(await devicesOf(newest)).toHaveLength(limit.devices);
    await asha.get('/api/me').expect(401);
  });
});

test('the used invite alone does not give a seat back', async () => {
  const { id, code } = await startNotifiedMatch(world);
  const sameName = await signUp(world.server.url, 'Ben');
  expect((await sameName.post(`/api/invites/${code}/accept`).expect(409)).body.code).toBe('match_full');
  expect((await sameName.get(`/api/invites/${code}`)).body.matchId).toBeNull();
  await sameName.get(`/api/matches/${id}`).expect(404);
});

test("a new name shows in the opponent's view, under a new rev", async () => {
  const { id, asha, ben } = await startNotifiedMatch(world);
  const before = await viewOf(ben, id);
  await asha.patch('/api/me', { name: ' ' }).expect(400);
  await asha.patch('/api/me', { name: 'आशा' }).expect(200);
  expect(await viewOf(ben, id)).toMatchObject({ rev: before.rev + 1, players: [{ name: 'आशा' }, { name: 'Ben' }] });
});

test('an export holds the profile, the devices and every match as a record that replays, and no secret', async () => {
  const { id, asha } = await startNotifiedMatch(world);
  await shoot(asha, id);
  await asha.post('/api/matches').expect(201);
  const { body, headers, text } = await asha.get('/api/me/export').expect(200);
  expect(headers['content-disposition']).toMatch(/^attachment/);
  expect(body).toMatchObject({ profile: { player: { name: 'Asha' } }, devices: [{ current: true }] });
  expect(body.matches).toHaveLength(2);
  for (const { view, record } of body.matches) expect(replay(record).match).toEqual(view.state);
  expect(text).not.toContain(asha.token);
});

describe('deleting a player', () => {
  test('ends every way in and removes the name, and the opponent keeps the match', async () => {
    const { id, path, asha, ben, bens } = await startNotifiedMatch(world);
    await asha.patch('/api/me', { name: 'Asha Unique' });
    await shoot(asha, id);
    await asha.put(`${path}/reactions`, { seq: 1, emoji: '😅' }).expect(204);
    await takePushes(world, bens);
    const [tablet, code, invite] = [
      await linkDevice(asha),
      await recoveryCode(asha),
      (await asha.post('/api/matches')).body,
    ];

    await asha.delete('/api/me').expect(204);
    for (const device of [asha, tablet]) await device.get('/api/me').expect(401);
    await signIn(code).expect(404);
    await ben.post(`/api/invites/${invite.code}/accept`).expect(409);
    expect(await takePushes(world, bens)).toEqual(['You won: Asha Unique left.']);

    const view = await viewOf(ben, id);
    expect(view).toMatchObject({
      status: 'over',
      players: [{ name: 'Former player', deleted: true }, { name: 'Ben' }],
    });
    expect(replay((await ben.get(`${path}/record`)).body).match).toEqual(view.state);
    expect((await ben.get(`${path}/reactions`)).body.reactions).toEqual([]);
    expect((await ben.get('/api/me/export')).text).not.toContain('Asha Unique');
    await ben.post(`${path}/rematch`).expect(403);
  });

  test("frees a guest's seat at doubles that have not started, and the others play on", async () => {
    const [asha, ben] = await Promise.all(['Asha', 'Ben'].map((name) => signUp(world.server.url, name)));
    const { id, code } = (await asha.post('/api/matches', { seats: 4 })).body;
    await ben.post(`/api/invites/${code}/accept`).expect(200);
    await ben.delete('/api/me').expect(204);
    expect(await viewOf(asha, id)).toMatchObject({ status: 'open', players: [{ name: 'Asha' }, null, null, null] });
  });
});

test('a player who visits every few days for over a year keeps their seat and their cookie; one who never does, not', async () => {
  const { path, asha, ben } = await startNotifiedMatch(world);
  for (let day = 0; day < 420; day += 6) {
    await world.server.advance(6 * DAY);
    const visit = await caller(asha.url).get(path).set('Cookie', cookieOf(asha)).expect(200);
    expect(visit.headers['set-cookie'][0]).toMatch(/Max-Age=34560000;.*HttpOnly; SameSite=Lax/);
    if (day % 60 === 0) await cleanUp(world.server.context);
  }
  await cleanUp(world.server.context);
  await asha.get(path).expect(200);
  await ben.get(path).expect(401);
});
