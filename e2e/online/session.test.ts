// The online session against the real server, with no browser: what it saves is held in memory.
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Client } from '../../client/index.ts';
import { MISS, shoot, startMatch, type TestPlayer, viewOf } from '../../harness/players.ts';
import { startServer, type TestServer } from '../../harness/server.ts';
import { hashMatch } from '../../shared-sim/index.ts';
import { createAccount } from '../../web/account/account.ts';
import { OnlineSession } from '../../web/online/match/online-session.ts';
import { openMatch } from '../../web/online/match/opening.ts';
import { LESSONS } from '../../web/solo/learn/lessons.ts';

let server: TestServer;
let devices = 0;
const stops: (() => void)[] = [];

beforeAll(async () => {
  server = await startServer();
});
afterEach(() => {
  for (const stop of stops.splice(0)) stop();
});
afterAll(() => server.stop());

/** A device whose network can be cut, and whose answers can be tampered with on their way in. */
function deviceOf({ token }: TestPlayer, options?) {
  const line = { isUp: true, losesShots: false, alter: (text: string) => text };
  const client = new Client({
    baseUrl: server.url,
    token,
    retries: 0,
    async fetch(...request) {
      if (!line.isUp || (line.losesShots && `${request[0]}`.endsWith('/shots'))) throw new TypeError('No network');
      const response = await fetch(...request);
      return new Response(line.alter(await response.text()) || null, response);
    },
  });
  const account = createAccount(client, `device-${devices++}:`, options);
  const open = async (id: string) => {
    const session = new OnlineSession(account, await openMatch(account, id));
    stops.push(session.run());
    return session;
  };
  return { line, account, open };
}

const shot = (values = MISS) => ({ type: 'shot' as const, seat: 0, ...values });
const latestHash = ({ timeline }: OnlineSession) => hashMatch(timeline.latest.value);
const toShow = ({ timeline }: OnlineSession) => timeline.queue.value.map(({ after }) => after.seq);

test('a shot is on the timeline at once, and is not shown again when the server tells of it', async () => {
  const { id, asha } = await startMatch(server.url);
  const session = await deviceOf(asha).open(id);
  session.act(shot());
  session.act(shot());
  expect(toShow(session)).toEqual([1]);
  expect(session.unconfirmed.value).toBe(1);

  await expect.poll(() => session.view.value.state.seq).toBe(1);
  await expect.poll(() => session.unconfirmed.value).toBe(0);
  expect(toShow(session)).toEqual([1]);
});

test('a due that the server places is foreseen, so the board needs no correcting', async () => {
  const { position } = LESSONS.foul;
  const strikerIntoPocket = { placement: 15_000, angle: 18_500, power: 3400 };
  const { id, asha } = await startMatch(server.url, { rules: 'icf', position });
  const session = await deviceOf(asha).open(id);
  session.act(shot(strikerIntoPocket));
  const foreseen = session.timeline.queue.value;
  expect(foreseen.map(({ action }) => action.type)).toEqual(['shot', 'place']);

  await expect.poll(() => session.view.value.hash).toBe(latestHash(session));
  expect(session.timeline.queue.value).toBe(foreseen);
});

test('a refusal drops the shots queued behind it, says how many, and shows what really happened', async () => {
  const { position, shots } = LESSONS.queen;
  const { id, asha, ben } = await startMatch(server.url, { position });
  const { line, account, open } = deviceOf(asha);
  const session = await open(id);
  line.isUp = false;
  for (const values of [...shots, MISS]) session.act(shot(values));
  await account.outbox.send(id);
  expect(session.unconfirmed.value).toBe(3);

  await ben.post(`/api/matches/${id}/resignation`);
  line.isUp = true;
  await account.outbox.send(id);
  expect(account.outbox.of('dropped-moves', id)).toMatchObject([{ count: 3, refusal: 'The match is over.' }]);
  expect(session.unconfirmed.value).toBe(0);
  await expect.poll(() => latestHash(session)).toBe((await viewOf(asha, id)).hash);
  expect(session.record.value?.actions).toMatchObject([{ type: 'forfeit', seat: 1 }]);
});

test('a late shot that touched nothing gives way to the pass, though both leave the same board', async () => {
  const { id, asha, ben } = await startMatch(server.url, { pace: 'live' });
  for (const player of [asha, ben]) await player.post(`/api/matches/${id}/presence`, {}).expect(200);
  const { line, open } = deviceOf(asha);
  const session = await open(id);
  // So that the pass is heard before the shot is refused.
  line.losesShots = true;
  session.act(shot());
  const foreseen = latestHash(session);
  await server.advance(31_000);
  await expect.poll(() => session.view.value.hash).toBe(foreseen);
  expect(session.record.value?.actions).toMatchObject([{ type: 'pass', seat: 0 }]);
});

test('where a hash differs, the server’s state is taken and the difference is reported', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  const { line, open } = deviceOf(ben);
  const session = await open(id);
  line.alter = (text) => text.replace('"power":3000', '"power":3500');
  const { hash } = await shoot(asha, id, { placement: 0, angle: 0, power: 3000 });

  await expect.poll(() => session.corrections.value).toBe(1);
  expect(hashMatch(session.timeline.shown.value)).toBe(hash);
  await expect
    .poll(() => server.logs.filter((log) => log.includes('different hash') && log.includes(id)))
    .toHaveLength(1);
});

test('a new device is shown what has happened since the player’s own last shot, and only once', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  for (const player of [asha, ben, asha, ben]) await shoot(player, id);
  const { open } = deviceOf(asha);
  const { timeline } = await open(id);
  expect(timeline.queue.value).toMatchObject([{ missed: true, after: { seq: 4 } }]);

  timeline.finish(timeline.queue.value[0]);
  expect(toShow(await open(id))).toEqual([]);
});

test('a shot that was sent with its page closed is on the board when the match next opens offline', async () => {
  const { id, asha } = await startMatch(server.url);
  const { line, account, open } = deviceOf(asha);
  const first = await open(id);
  line.isUp = false;
  first.act(shot());
  await account.outbox.send(id);
  stops.pop()?.();

  line.isUp = true;
  await account.outbox.send(id);
  line.isUp = false;
  const second = await open(id);
  expect(latestHash(second)).toBe((await viewOf(asha, id)).hash);
  expect(second.view.value.waiting).toBe(false);
});

test('a guest page leaves no messages on the device, where the app keeps them for reading offline', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  await ben.post(`/api/matches/${id}/messages`, { text: 'Hello' }).expect(201);
  for (const keepsMessages of [false, true]) {
    const { line, open } = deviceOf(asha, { keepsMessages });
    const { conversation } = await open(id);
    await expect.poll(() => conversation.messages.value).toHaveLength(1);
    line.isUp = false;
    expect((await open(id)).conversation.messages.value).toHaveLength(Number(keepsMessages));
  }
});

test('the board goes back when the server does, as after a restore from a backup', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  const { prisma } = server.context;
  const { seq, hash, state } = await shoot(asha, id);
  const { rev } = await viewOf(asha, id);
  await shoot(ben, id);
  const { account, open } = deviceOf(ben);
  const session = await open(id);
  expect(session.timeline.shown.value.seq).toBe(2);

  await prisma.$transaction([
    prisma.action.deleteMany({ where: { matchId: id, seq: 2 } }),
    prisma.match.update({ where: { id }, data: { seq, hash, state, rev } }),
  ]);
  await expect.poll(() => latestHash(session)).toBe(hash);
  expect(account.saved.find(id)?.view.hash).toBe(hash);
});
