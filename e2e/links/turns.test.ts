import { afterAll, beforeAll, expect, test } from 'vitest';
import { momentOf, tokenOf } from '../../api/matches/links/token.ts';
import { loadMatch } from '../../api/matches/store.ts';
import { caller, codeOf, playOn, shoot, signUp, startMatch, viewOf } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';

import { UNIT } from '../../shared-sim/index.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

async function tokenFor(id, seat) {
  const match = await loadMatch(server.context.prisma, id);
  return tokenOf(server.context, momentOf(match, match.seats[seat]));
}

const open = async (token, who = caller(server.url)) => (await who.get(`/api/turns/${token}`).expect(200)).body;

test('a turn link shows that turn and nothing later, on any node, and the match only to its players', async () => {
  const { id, asha, ben, players } = await startMatch(server.url);
  const { state } = await shoot(asha, id);
  const token = await tokenFor(id, 1);
  const shown = {
    names: ['Asha', 'Ben'],
    seat: 1,
    state,
    text: 'Asha missed. Your turn.',
    hosted: false,
    challenge: false,
    matchId: null,
    currentMatchId: null,
  };
  expect(await open(token)).toEqual(shown);

  const over = await playOn(players, id);
  const other = await startServer(server.env);
  expect(await open(token, caller(other.url)).finally(() => other.stop())).toEqual(shown);
  expect(await open(token, await signUp(server.url, 'Outsider'))).toEqual(shown);
  expect(await open(token, ben)).toEqual({ ...shown, matchId: id, currentMatchId: id });
  expect((await open(await tokenFor(id, 1))).text).toBe(`${players[over.state.result.winner].name} won the match.`);
});

test("the sentence tells of the whole turn, in its reader's language", async () => {
  const { id, ben, players } = await startMatch(server.url, {
    position: { turn: 0, queen: { state: 'open' }, pieces: PIECES },
  });
  await playOn(players, id, { level: 'master', until: ({ state }) => state.pieces.length <= PIECES.length - 2 });
  const { state } = await viewOf(ben, id);
  expect(state.pieces).toHaveLength(PIECES.length - 2);
  await shoot(players[0], id);
  const token = await tokenFor(id, 1);
  expect((await open(token)).text).toBe('Asha pocketed one and covered the queen. Your turn.');
  await ben.patch('/api/me', { locale: 'hi' }).expect(200);
  expect((await open(token)).text).toMatch(/Asha.* आपकी बारी।$/);
  const onEnglishPage = await ben.get(`/api/turns/${token}`).set('Accept-Language', 'en');
  expect(onEnglishPage.body.text).toMatch(/Your turn.$/);
});

const PIECES = [
  [0, 0, 340],
  [1, -300, -300],
  [2, 300, -300],
  [3, 60, 340],
  [10, -60, 340],
].map(([id, x, y]) => ({ id, x: x * UNIT, y: y * UNIT }));

test('a challenge and a rematch say so', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  const challenge = (await asha.post('/api/matches', { opponent: ben.id }).expect(201)).body;
  expect((await open(await tokenFor(challenge.id, 1 - challenge.seat))).text).toMatch(
    /^Asha challenges you to carrom\./,
  );
  const rematch = (await asha.post(`/api/matches/${id}/rematch`)).body;
  expect((await open(await tokenFor(rematch.id, 1 - rematch.seat))).text).toMatch(/^Asha wants a rematch\./);
});

test('a token that is cut, added to or changed in any place opens nothing', async () => {
  const { id } = await startMatch(server.url);
  const token = await tokenFor(id, 1);
  const changed = [...token].map(
    (letter, at) => token.slice(0, at) + (letter === 'A' ? 'B' : 'A') + token.slice(at + 1),
  );
  const ahead = tokenOf(server.context, { matchId: id, seq: 1, seat: 1, kind: 'turn' });
  for (const wrong of [...changed, token.slice(0, -1), token.slice(0, 22), `${token}A`, id, ahead]) {
    expect(await codeOf(caller(server.url).get(`/api/turns/${wrong}`))).toBe('404 link_not_found');
  }
});
