import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { runCommand } from '../../api/admin/commands.ts';
import { caller, codeOf, MISS, signUp, startMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { dailyBoard } from '../../shared-sim/internal.ts';

const DAY = 86_400_000;
const dateOf = (day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10);
const miss = { seat: 0, type: 'shot', ...MISS };
const inShots = (day, misses = 0) => ({ actions: [...Array(misses).fill(miss), ...dailyBoard(day).solution] });
const send = (player, day, body = inShots(day)) => player.post(`/api/daily/${dateOf(day)}/attempts`, body);
const resultsOf = async (who, day) => (await who.get(`/api/daily/${dateOf(day)}/results`).expect(200)).body;

let server;
/** The first Monday still to come, whose board has three coins. */
let monday;
beforeAll(async () => {
  server = await startServer();
  const today = Math.floor((server.context.clock() - Date.UTC(2026, 0, 1)) / DAY);
  monday = today + 2 + ((9 - (today % 7)) % 7);
});
afterAll(() => server.stop());

const goTo = (day, hours) => server.advance(Date.UTC(2026, 0, 1 + day, hours) - server.context.clock());

test('anyone gets the board of a day that has begun somewhere, and of no other', async () => {
  const stranger = caller(server.url);
  const { setup, par } = dailyBoard(0);
  await stranger.get('/api/daily/2026-01-01').expect(200, { date: '2026-01-01', setup, par });
  for (const date of ['2025-12-31', '2026-02-30', '2026-1-1', '20260101', 'today', '9999-01-01']) {
    expect(await codeOf(stranger.get(`/api/daily/${date}`))).toBe('404 day_not_found');
  }
  await goTo(monday - 1, 9);
  await stranger.get(`/api/daily/${dateOf(monday)}`).expect(404);
  await goTo(monday - 1, 10);
  await stranger.get(`/api/daily/${dateOf(monday)}`).expect(200);
});

test('a board is made once, and a long attempt is replayed, away from the thread that serves shots', async () => {
  const turns = vi.spyOn(server.context.referees.daily, 'inTurn');
  onTestFinished(() => turns.mockRestore());
  const { setup, par } = dailyBoard(3);
  const read = () => caller(server.url).get('/api/daily/2026-01-04');
  for (const { text } of [await read(), await read()])
    expect(text).toBe(JSON.stringify({ date: '2026-01-04', setup, par }));
  expect(await server.context.prisma.dailyBoard.findUnique({ where: { day: 3 } })).toMatchObject({ par });

  const asha = await signUp(server.url, 'Asha');
  const { score } = (await send(asha, 3).expect(201)).body;
  await send(asha, 3, inShots(3, 100)).expect(201, { score: score + 100, counted: false });
  expect(await codeOf(send(asha, 3, { actions: Array(100).fill(miss) }))).toBe('422 record_refused');
  expect(turns.mock.calls.map(([who]) => who)).toEqual(['boards', asha.id, asha.id]);
});

test('an attempt is scored by replay, and only the first counts, however often it is sent', async () => {
  const asha = await signUp(server.url, 'Asha');
  await send(asha, 4, { ...inShots(4, 2), score: 1 }).expect(400);
  const [first, again] = await Promise.all([1, 2].map(() => send(asha, 4, inShots(4, 2)).expect(201)));
  expect([first.body, again.body]).toEqual(Array(2).fill({ score: 5, counted: true }));
  await send(asha, 4).expect(201, { score: 3, counted: false });
  expect(await resultsOf(asha, 4)).toMatchObject({ scores: [{ score: 5, players: 1 }], mine: { score: 5, streak: 0 } });
});

test.for([
  ['no shots', () => [], /do not clear/],
  ['too few', (solution) => solution.slice(1), /do not clear/],
  ['a resignation', () => [{ seat: 0, type: 'forfeit', reason: 'resigned' }], /do not clear/],
  ["another day's solution", () => dailyBoard(12).solution, /do not clear/],
  ['a shot after the end', (solution) => [...solution, miss], /Action 4: The match is over/],
])('%s is refused, and is not the first attempt', async ([, change, cause]) => {
  const ben = await signUp(server.url, 'Ben');
  const { body } = await send(ben, 5, { actions: change(dailyBoard(5).solution) }).expect(422);
  expect(body.detail).toMatch(cause);
  expect((await resultsOf(ben, 5)).mine).toBeNull();
});

test("a friend's shots are shown only to someone who has played, and never across a block, a suspension or a deletion", async () => {
  const { asha, ben } = await startMatch(server.url);
  const stranger = await signUp(server.url, 'Chitra');
  for (const player of [ben, stranger]) await send(player, 11, inShots(11, 1)).expect(201);
  const everyone = { scores: [{ score: 4, players: 2 }], mine: null, friends: [] };
  expect([await resultsOf(asha, 11), await resultsOf(caller(server.url), 11)]).toEqual([everyone, everyone]);

  await send(asha, 11).expect(201);
  expect((await resultsOf(asha, 11)).friends).toEqual([
    { player: { id: ben.id, name: 'Ben' }, score: 4, ...inShots(11, 1) },
  ]);
  const operate = (name) => runCommand(server.context, { name, input: { id: ben.id }, by: 'test' });
  await operate('suspend');
  expect((await resultsOf(asha, 11)).friends).toEqual([]);
  await operate('unsuspend');
  await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
  for (const player of [asha, ben]) expect((await resultsOf(player, 11)).friends).toEqual([]);

  expect((await ben.get('/api/me/export')).body.dailyBoards).toMatchObject([{ date: '2026-01-12', score: 4 }]);
  await ben.delete('/api/me').expect(204);
  expect((await resultsOf(asha, 11)).scores).toEqual([3, 4].map((score) => ({ score, players: 1 })));
});

test('a streak counts days in a row, with time for a score made offline to arrive', async () => {
  const asha = await signUp(server.url, 'Asha');
  await goTo(monday + 4, 0);
  for (const day of [0, 1, 2, 4]) await send(asha, monday + day).expect(201);
  const streaks = await Promise.all([0, 1, 2, 4].map(async (day) => (await resultsOf(asha, monday + day)).mine.streak));
  expect(streaks).toEqual([0, 1, 2, 1]);
  for (const day of [0, 4, 11]) await send(asha, day).expect(201);
  const { dailyBoards } = (await asha.get('/api/me/export')).body;
  expect(dailyBoards.map(({ date }) => date)).toEqual(
    [0, 4, 11, monday, monday + 1, monday + 2, monday + 4].map(dateOf),
  );
});
