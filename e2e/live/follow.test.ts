import { afterEach, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { Client } from '../../client/index.ts';
import { playOn, shoot, viewOf } from '../../harness/players.ts';
import { startProxy } from '../../harness/proxy.ts';
import { listen } from '../../harness/sockets.ts';
import { BREAK } from '../../web/testing/positions.ts';
import { presentOn, useNodes } from './testing/nodes.ts';

const nodes = useNodes(1);
const opened = [];
afterEach(() => {
  for (const following of opened.splice(0)) following.close();
});

async function badNetwork() {
  const proxy = await startProxy(nodes.first.port);
  onTestFinished(() => proxy.stop());
  return proxy;
}

/** Everything that a client hears of a match. */
function observe(open, options) {
  const seen = { updates: [], connections: [], messages: [] };
  const following = open({
    ...options,
    onConnection: (connection) => seen.connections.push(connection),
    onMessage: (message) => seen.messages.push(message),
  });
  opened.push(following);
  const ended = (async () => {
    for await (const update of following) seen.updates.push(update);
  })().catch((error) => error);
  return {
    ...seen,
    following,
    ended,
    view: () => seen.updates.at(-1)?.view,
    seqs: () => seen.updates.flatMap(({ steps }) => steps.map(({ after }) => after.seq)),
    until: (connection) => expect.poll(() => seen.updates.length > 0 && seen.connections.at(-1)).toBe(connection),
  };
}

function follow({ id, ben }, { baseUrl = ben.url, from, ...settings } = {}) {
  const client = new Client({ baseUrl, token: ben.token, WebSocket, ...settings });
  return observe((options) => client.follow(id, options), { from });
}

test('a whole board arrives as checked steps, each once and in order, through delays and cuts', async () => {
  const [table, proxy] = [await nodes.startMatch({ rules: 'icf', format: 'one-board' }), await badNetwork()];
  const seen = follow(table, { baseUrl: proxy.url });
  await seen.until('live');
  const last = await playOn(table.players, table.id, {
    until({ state }) {
      proxy.delayMs = (state.seq % 3) * 10;
      if (state.seq % 11 === 10) proxy.cut();
      return state.seq >= 40;
    },
  });
  await expect.poll(seen.view).toEqual(await viewOf(table.ben, table.id));
  expect(seen.seqs()).toEqual(Array.from({ length: last.state.seq }, (_, i) => i + 1));
  expect(seen.updates.filter(({ corrected }) => corrected)).toEqual([]);
});

test('a state that the caller already has is caught up from the record', async () => {
  const table = await nodes.startMatch();
  const { state } = await shoot(table.asha, table.id);
  await shoot(table.ben, table.id);
  await shoot(table.asha, table.id);
  const seen = follow(table, { from: state });
  await expect.poll(seen.seqs).toEqual([2, 3]);
});

test("a state that differs from the server's is corrected", async () => {
  const table = await nodes.startMatch();
  const { state } = await viewOf(table.ben, table.id);
  const { hash } = await shoot(table.asha, table.id, BREAK);
  const seen = follow(table, { from: { ...state, pieces: state.pieces.slice(1) } });
  await expect.poll(() => seen.updates[0]).toMatchObject({ corrected: true, steps: [], view: { hash } });
});

test('a server that has gone back to a backup is followed, not asked again for ever', async () => {
  const table = await nodes.startMatch();
  const { prisma } = nodes.first.context;
  const { state, seq, hash, rev } = await prisma.match.findUnique({ where: { id: table.id } });
  await shoot(table.asha, table.id);
  const seen = follow(table);
  await seen.until('live');
  await prisma.match.update({ where: { id: table.id }, data: { state, seq, hash, rev } });
  seen.following.refresh();
  await expect.poll(() => seen.updates.at(-1)).toMatchObject({ corrected: true, view: { hash, rev } });
});

test('where sockets are blocked it polls, counts as present, and takes a socket when it can', async () => {
  const [table, proxy] = [await nodes.startMatch(), await badNetwork()];
  proxy.blocksSockets = true;
  const asha = await listen(table.asha, table.id);
  const seen = follow(table, { baseUrl: proxy.url });
  await seen.until('polling');
  await expect.poll(() => presentOn(asha)).toEqual([0, 1]);
  await expect.poll(() => seen.messages.at(-1)).toEqual({ type: 'presence', present: [0, 1] });
  await shoot(table.asha, table.id);
  await expect.poll(seen.seqs).toEqual([1]);

  proxy.blocksSockets = false;
  await seen.until('live');
  expect(seen.connections).toEqual(['polling', 'live']);
});

test("it ends with the server's reason when a watch link is revoked, or its device signed out", async () => {
  const table = await nodes.startMatch();
  const { id, asha, ben } = table;
  const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
  const watcher = observe((options) => new Client({ baseUrl: asha.url, WebSocket }).watch(watchToken, options));
  const player = follow(table);
  await Promise.all([watcher.until('live'), player.until('live')]);
  await shoot(asha, id);
  await expect.poll(watcher.seqs).toEqual([1]);

  await asha.delete(`/api/matches/${id}/watch-link`).expect(200);
  expect(await watcher.ended).toMatchObject({ code: 'watch_link_not_found' });
  const { devices } = (await ben.get('/api/me/devices').expect(200)).body;
  await ben.delete(`/api/me/devices/${devices[0].id}`).expect(204);
  expect(await player.ended).toMatchObject({ code: 'unauthenticated' });
});
