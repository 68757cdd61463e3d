import { describe, expect, test } from 'vitest';
import { limit } from '../../api/core/limits.ts';
import { timeOnScreen } from '../../api/matches/clocks.ts';
import { shoot, signUp, viewOf } from '../../harness/players.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { replay } from '../../shared-sim/index.ts';
import { BREAK } from '../../web/testing/positions.ts';
import { gather, useNodes, useStillTime } from './testing/nodes.ts';

const CLOCK_MS = 30_000;

describe(clusterUrl ? 'on two nodes' : 'on one node', () => {
  const nodes = useNodes(clusterUrl ? 2 : 1);
  useStillTime(nodes);
  const now = () => nodes.first.context.clock().getTime();

  async function liveMatch(options = {}) {
    const table = await nodes.startMatch({ pace: 'live', ...options });
    return { ...table, sockets: await gather(table) };
  }

  /** Every node finds the deadline due at the same instant. */
  async function runOut({ id, asha }) {
    await nodes.advance(Date.parse((await viewOf(asha, id)).deadline) - now());
    return viewOf(asha, id);
  }

  const recordOf = async ({ id, asha }) => (await asha.get(`/api/matches/${id}/record`).expect(200)).body;

  test('the clock waits until every seat has the match open, by socket or by polling', async () => {
    const { id, asha, ben } = await nodes.startMatch({ pace: 'live' });
    await listen(asha, id);
    await nodes.advance(10 * CLOCK_MS);
    expect(await viewOf(ben, id)).toMatchObject({ deadline: null, state: { seq: 0 } });

    await ben.post(`/api/matches/${id}/presence`, {}).expect(200);
    expect(Date.parse((await viewOf(asha, id)).deadline)).toBe(now() + CLOCK_MS);
  });

  test('no clock runs while a seat is free, or in an anytime match that both have open', async () => {
    const host = await signUp(nodes.first.url, 'Asha');
    const { id } = (await host.post('/api/matches', { pace: 'live' }).expect(201)).body;
    await listen(host, id);
    const anytime = await nodes.startMatch();
    await gather(anytime);
    await nodes.advance(10 * CLOCK_MS);
    for (const view of [await viewOf(host, id), await viewOf(anytime.asha, anytime.id)]) {
      expect(view).toMatchObject({ deadline: null, state: { seq: 0 } });
    }
  });

  test("a turn's time starts when the shot before it has finished on screen, and coming back adds none", async () => {
    const { id, asha, ben, sockets } = await liveMatch();
    const shotAt = now();
    const { outcome } = await shoot(asha, id, BREAK);
    await expect.poll(() => sockets[1].heard('action')).toHaveLength(1);
    const { deadline } = sockets[1].heard('action')[0];
    expect(Date.parse(deadline)).toBe(shotAt + timeOnScreen(outcome) + CLOCK_MS);

    await nodes.advance(CLOCK_MS / 2);
    await Promise.all([listen(asha, id), listen(ben, id)]);
    expect((await viewOf(asha, id)).deadline).toBe(deadline);
  });

  test.for(['boards', 'icf'])('in %s, running out is one pass, and the third in a row forfeits', async (rules) => {
    const table = await liveMatch({ rules });
    expect(await runOut(table)).toMatchObject({ timeouts: [1, 0], state: { seq: 1, turn: 1 } });
    let view;
    do view = await runOut(table);
    while (view.status === 'playing');

    const record = await recordOf(table);
    const passes = [0, 1, 0, 1].map((seat) => ({ type: 'pass', seat }));
    expect(record.actions).toMatchObject([...passes, { type: 'forfeit', seat: 0, reason: 'time' }]);
    expect(replay(record).match.result).toEqual({ winner: 1, reason: 'time' });
    for (const socket of table.sockets) {
      await expect.poll(() => socket.heard('action').map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5]);
    }
  });

  test('a shot clears the count of time-outs', async () => {
    const table = await liveMatch();
    for (let turn = 0; turn < 2 * (limit.timeoutsInARow - 1); turn++) await runOut(table);
    await shoot(table.asha, table.id);
    expect((await viewOf(table.asha, table.id)).timeouts).toEqual([0, 2]);
  });

  test('each clock fires once, when many run out together', async () => {
    const tables = await Promise.all(Array.from({ length: 8 }, () => liveMatch()));
    await runOut(tables.at(-1));
    await nodes.advance(CLOCK_MS / 2);
    for (const table of tables) expect((await recordOf(table)).actions).toMatchObject([{ type: 'pass', seat: 0 }]);
  });

  test('leaving forfeits, and a dropped connection does not', async () => {
    const { id, asha, ben, sockets } = await liveMatch();
    sockets[1].socket.terminate();
    await expect.poll(() => sockets[0].heard('presence').at(-1).present).toEqual([0]);
    await nodes.advance(CLOCK_MS / 2);
    expect(await viewOf(asha, id)).toMatchObject({ status: 'playing', state: { seq: 0 } });

    const { body } = await ben.post(`/api/matches/${id}/resignation`, { reason: 'left' }).expect(200);
    expect(body).toMatchObject({ status: 'over', deadline: null, state: { result: { winner: 0, reason: 'left' } } });
  });

  test('the match carries on as anytime only while all agree, and then has no clock', async () => {
    const { id, asha, ben } = await liveMatch();
    const vote = async (player, anytime) =>
      (
        await player
          .post(`/api/matches/${id}/offers`, { kind: 'stop-clock', step: anytime ? 'offer' : 'withdraw' })
          .expect(200)
      ).body;
    expect(await vote(asha, true)).toMatchObject({ pace: 'live', wantsAnytime: [0] });
    await vote(asha, false);
    expect(await vote(ben, true)).toMatchObject({ pace: 'live', wantsAnytime: [1] });
    expect(await vote(asha, true)).toMatchObject({ pace: 'anytime', deadline: null, shotClockSeconds: null });

    await nodes.advance(10 * CLOCK_MS);
    expect(await vote(ben, false)).toMatchObject({ pace: 'anytime', status: 'playing', state: { seq: 0 } });
  });
});
