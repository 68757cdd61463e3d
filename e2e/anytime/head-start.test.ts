import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../api/core/clock.ts';
import { useWorld } from '../../harness/anytime.ts';
import { codeOf, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { ENGINE } from '../../shared-sim/index.ts';

const world = useWorld();

/** Two players and their latest match, which each method moves on. Coins are always Asha's and then Ben's. */
async function rivals(options) {
  const { id, asha, ben } = await startMatch(world.server.url, options);
  const pair = {
    id,
    asha,
    ben,
    turn: async (coins) => (coins && (await viewOf(asha, pair.id)).seat === 1 ? coins.toReversed() : coins),
    advice: async () => pair.turn((await ben.get(`/api/matches/${pair.id}/rematch-advice`).expect(200)).body.coins),
    ask: async (player, coins) =>
      (await player.post(`/api/matches/${pair.id}/rematch`, { coins: await pair.turn(coins) }).expect(200)).body,
    async again(coins) {
      await pair.ask(asha, coins);
      pair.id = (await pair.ask(ben, coins)).id;
    },
    /** They lose the match in play, and as many rematches as it takes. */
    async lose(loser, times = 1) {
      for (let lost = 0; lost < times; lost++) {
        if ((await viewOf(asha, pair.id)).status === 'over') await pair.again();
        await world.server.advance(MINUTE);
        await loser.post(`/api/matches/${pair.id}/resignation`).expect(200);
      }
    },
  };
  return pair;
}

describe('a head start is advised', () => {
  test('after three wins in a row, stays with its player, and is taken back if it proves too much', async () => {
    const pair = await rivals();
    await pair.lose(pair.asha);
    await pair.lose(pair.ben, 2);
    expect(await pair.advice()).toBeNull();
    await pair.lose(pair.ben);
    expect(await pair.advice()).toEqual([9, 6]);
    expect((await viewOf(pair.asha, pair.id)).state.setup.engine).toBe(ENGINE);

    await pair.again([9, 6]);
    await pair.lose(pair.ben);
    expect(await pair.advice()).toBeNull();
    await pair.lose(pair.asha, 3);
    expect(await pair.turn((await viewOf(pair.asha, pair.id)).state.setup.coins)).toEqual([9, 6]);
    expect(await pair.advice()).toEqual([9, 9]);
  });

  test.each([
    [{ table: 'family', coins: [5, 5] }, [5, 3]],
    [{ rules: 'club', coins: [2, 2] }, null],
    [{ rules: 'freestyle' }, null],
  ])('within what the rules allow: %j', async (options, coins) => {
    const pair = await rivals(options);
    await pair.lose(pair.ben, 3);
    expect(await pair.advice()).toEqual(coins);
  });

  test('not for a match lost on time', async () => {
    const pair = await rivals({ turnDays: 1 });
    await pair.lose(pair.asha, 2);
    await pair.again();
    await world.server.advance(2 * DAY);
    expect((await viewOf(pair.asha, pair.id)).state.result).toEqual({ winner: 1, reason: 'time' });
    expect(await pair.advice()).toBeNull();
  });
});

describe('a rematch with other coins', () => {
  test('is not accepted by someone who asked for the old ones at the same moment', { repeats: 2 }, async () => {
    const pair = await rivals();
    await pair.lose(pair.ben);
    const [ashas, bens] = await Promise.all([pair.ask(pair.asha, [9, 6]), pair.ask(pair.ben)]);
    expect(ashas.id).toBe(bens.id);
    const { status, host, players, state } = await viewOf(pair.asha, ashas.id);
    expect(status).toBe('open');
    expect(state.setup.coins).toEqual(host === ashas.seat ? [6, 9] : [9, 9]);
    expect(players[1 - host].pending).toBe(true);
  });

  test('that the rules refuse changes nothing', async () => {
    const { id, asha, ben } = await startMatch(world.server.url, { rules: 'freestyle' });
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    expect(await codeOf(asha.post(`/api/matches/${id}/rematch`, { coins: [9, 6] }))).toMatch(/^422 invalid/);
    expect((await viewOf(asha, id)).rematchId).toBeNull();
  });
});

test.each([
  [{ seat: 1, coins: [5, 9] }, 'You get a head start: 5 coins to pocket, not 9.'],
  [{ seat: 0, coins: [1, 9] }, 'Asha gets a head start: 1 coin to pocket, not 9.'],
  [{ seats: 4, coins: [9, 5] }, 'The side against Asha gets a head start: 5 coins to pocket, not 9.'],
  [{ coins: [5, 5] }, 'Take your shot now.'],
])("an invite's link preview tells of a head start: %j", async (options, words) => {
  const { url } = world.server;
  const { code } = (await (await signUp(url, 'Asha')).post('/api/matches', options).expect(201)).body;
  expect(await (await fetch(`${url}/join/${code}`)).text()).toContain(`"og:description" content="${words}`);
});
