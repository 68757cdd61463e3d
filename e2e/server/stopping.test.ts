import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLOSE } from '../../api/live/member.ts';
import { MISS, startMatch, via } from '../../harness/players.ts';
import { carrom, spawnServer } from '../../harness/process.ts';
import { listen } from '../../harness/sockets.ts';
import { embeddedStorage } from '../../harness/storage.ts';

// One folder for the whole file, which each test leaves the worse for wear.
const storage = embeddedStorage();

async function serve() {
  const server = await spawnServer(storage);
  onTestFinished(() => server.kill());
  return server;
}

test('a kill -9 while the database is first being made leaves a folder that starts', async () => {
  const aside = join(storage.DATA_DIR, 'postgres.new');
  const env = { ...storage, HOST: '127.0.0.1', PORT: '0' };
  // It takes only a moment, so the server kills itself when it sees that it has begun.
  const killer = `process.getBuiltinModule('fs').watch('.', (_, name) => name === 'postgres.new' && process.kill(process.pid, 9))`;
  const NODE_OPTIONS = `--import="data:text/javascript,${encodeURIComponent(killer)}"`;
  await carrom(['serve'], { ...env, NODE_OPTIONS }, '', storage.DATA_DIR);
  expect(readdirSync(aside)).not.toEqual([]);
  expect(existsSync(join(storage.DATA_DIR, 'postgres'))).toBe(false);

  const { url } = await serve();
  await startMatch(url);
  const second = await carrom(['serve'], env);
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already in use by another carrom process'),
  });
});

test('a kill -9 during play loses no shot that was acknowledged', async () => {
  const server = await serve();
  const tables = await Promise.all(Array.from({ length: 6 }, () => startMatch(server.url, { rules: 'casual' })));
  const acknowledged = tables.map(() => []);
  await Promise.all(
    tables.map(async ({ id, players }, index) => {
      for (let state = { seq: 0, turn: 0 }; ; ) {
        const answer = await players[state.turn]
          .post(`/api/matches/${id}/shots`, { seq: state.seq, ...MISS })
          .catch(() => null);
        if (answer?.status !== 201) return;
        state = answer.body.state;
        acknowledged[index].push(answer.body.hash);
        if (acknowledged.flat().length === 30) void server.kill();
      }
    }),
  );
  await server.kill();
  expect(acknowledged.flat().length).toBeGreaterThanOrEqual(30);

  const { url } = await serve();
  for (const [index, { id, asha }] of tables.entries()) {
    const { actions } = (await via(asha, url).get(`/api/matches/${id}/record`).expect(200)).body;
    expect(actions.slice(0, acknowledged[index].length).map(({ hash }) => hash)).toEqual(acknowledged[index]);
  }
  expect(await carrom(['audit'], storage)).toMatchObject({ code: 0 });
});

test('SIGTERM closes the door, finishes the shot under way, and tells sockets to come back', async () => {
  const server = await serve();
  const { id, asha, ben } = await startMatch(server.url);
  const socket = await listen(ben, id);
  const headers = { Authorization: `Bearer ${asha.token}`, Expect: '100-continue' };
  const slow = request(`${server.url}/api/matches/${id}/shots`, { method: 'POST', headers });
  await once(slow, 'continue');

  const exited = server.kill('SIGTERM');
  expect(await socket.closed).toBe(CLOSE.restarting);
  await expect(fetch(`${server.url}/healthz`)).rejects.toThrow();
  const [answer] = await once(slow.end(JSON.stringify({ seq: 0, ...MISS })), 'response');
  expect(answer.resume().statusCode).toBe(201);
  expect(await exited).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(join(storage.DATA_DIR, 'run'))).toEqual([]);
});
