import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { removeOldMatches } from '../../api/admin/retention.ts';
import { DAY } from '../../api/core/clock.ts';
import { changeMatch } from '../../api/matches/change.ts';
import { strikeOut } from '../../api/matches/seating.ts';
import { calendarOf, daysInARow } from '../../api/social/pairs/days.ts';
import { PairsBacklog, stepForPairs } from '../../api/social/pairs/replaying.ts';
import { endMatch, matchBetween, playOut, storyOf } from '../../harness/pairs.ts';
import { bothShoot, caller, codeOf, shoot, signUp, startQuickMatch } from '../../harness/players.ts';
import { startServer } from '../../harness/server.ts';
import { greatShotsIn, replaySteps } from '../../shared-sim/internal.ts';

let server;

beforeAll(async () => {
  server = await startServer({ KEEP_MATCHES_DAYS: '30' });
  // To the next noon, so that no test runs across midnight.
  await server.advance(1.5 * DAY - (Date.now() % DAY));
});
afterAll(() => server.stop());

const twoPlayers = () => Promise.all([signUp(server.url, 'Asha'), signUp(server.url, 'Ben')]);
const pathTo = (other) => `/api/me/opponents/${other.id}/matches`;
const pastOf = async (player, other, query = '') => (await player.get(pathTo(other) + query).expect(200)).body;
const idsIn = ({ matches }) => matches.map(({ id }) => id);
const questionsOf = async (player, other) =>
  (await pastOf(player, other, '?only=asked')).matches.map(({ question }) => [question.text, question.answer?.text]);
const voidMatch = (id) => changeMatch(server.context, id, strikeOut);

async function catchUp() {
  while (await stepForPairs(server.context));
}

test('each sees the score, its form and their matches from their own side, and nobody else sees any of it', async () => {
  const [asha, ben] = await twoPlayers();
  const ids = [];
  for (const loser of [ben, ben, asha]) ids.unshift(await endMatch([asha, ben], loser));
  const current = await matchBetween([asha, ben]);
  await matchBetween([asha, await signUp(server.url, 'Chitra')]);

  expect(await storyOf(asha, ben)).toMatchObject({ wins: 2, losses: 1, form: ['won', 'won', 'lost'], friend: true });
  expect(await storyOf(ben, asha)).toMatchObject({
    wins: 1,
    form: ['lost', 'lost', 'won'],
    current: [{ id: current }],
  });
  const first = await pastOf(asha, ben, '?limit=2');
  const second = await pastOf(asha, ben, `?limit=2&cursor=${first.next}`);
  expect([idsIn(first), idsIn(second), second.next]).toEqual([ids.slice(0, 2), ids.slice(2), null]);
  expect(await codeOf(asha.get(`${pathTo(ben)}?cursor=x`))).toBe('400 malformed');

  const outsider = await signUp(server.url, 'Outsider');
  for (const part of ['story', 'matches']) {
    expect(await codeOf(outsider.get(`/api/me/opponents/${ben.id}/${part}`))).toBe('404 player_not_found');
  }
});

test('a node with nothing left to replay stops asking the database, until it hears that a match has ended', async () => {
  const [backlog, $queryRaw] = [new PairsBacklog(), vi.fn(async () => [{}])];
  for (const isWoken of [false, false, false, true, false]) {
    if (isWoken) backlog.wake();
    await backlog.catchUp({ prisma: { $queryRaw } });
  }
  expect($queryRaw).toHaveBeenCalledTimes(2);

  const wake = vi.spyOn(server.context.pairsBacklog, 'wake');
  const players = await twoPlayers();
  await endMatch(players, players[0]);
  await expect.poll(() => wake.mock.calls.length).toBeGreaterThan(0);
});

test('days in a row need both, run through ended and unfinished matches, and lose a voided match’s', async () => {
  const players = await twoPlayers();
  const [asha, ben] = players;
  const run = async () => [(await storyOf(asha, ben)).daysInARow, (await storyOf(ben, asha)).daysInARow];
  await endMatch(players, ben);
  await server.advance(DAY);
  const [once, twice] = [await endMatch(players, ben), await endMatch(players, asha)];
  await server.advance(DAY);
  await catchUp();
  const id = await matchBetween(players);
  await shoot(asha, id);
  expect(await run()).toEqual([2, 2]);
  await shoot(ben, id);
  expect(await run()).toEqual([3, 3]);

  await voidMatch(once);
  expect(await run()).toEqual([3, 3]);
  await voidMatch(twice);
  expect(await storyOf(asha, ben)).toMatchObject({ daysInARow: 1, wins: 1, losses: 0, form: ['won'] });
  expect(idsIn(await pastOf(asha, ben))).toHaveLength(1);
  await server.advance(2 * DAY);
  expect(await run()).toEqual([0, 0]);
});

test('a day is the date where each player is, and is not missed while it lasts for either', () => {
  const evening = new Date('2027-01-01T20:00Z');
  const [kolkata, chicago] = ['Asia/Kolkata', 'America/Chicago'].map((zone) => calendarOf(zone)(evening));
  expect([kolkata, chicago]).toEqual([Date.UTC(2027, 0, 2) / DAY, Date.UTC(2027, 0, 1) / DAY]);
  expect(daysInARow({ days: [8, 9, 10], today: 11 }, { days: [8, 9], today: 10 })).toBe(2);
  expect(daysInARow({ days: [8, 9, 10], today: 11 }, { days: [8, 9], today: 11 })).toBe(0);
});

test('questions come with their answers, but not once deleted, and a block shows only to whoever made it', async () => {
  const players = await twoPlayers();
  const [asha, ben] = players;
  const ask = async (text) => {
    const id = await endMatch(players, ben);
    await asha.put(`/api/matches/${id}/question`, { text }).expect(200);
    return id;
  };
  await ben.put(`/api/matches/${await ask('Tea?')}/answer`, { text: 'Yes' }).expect(200);
  await asha.delete(`/api/matches/${await ask('Regretted')}/question`).expect(200);
  const last = await endMatch(players, ben);
  expect(await questionsOf(ben, asha)).toEqual([['Tea?', 'Yes']]);

  await catchUp();
  const before = await storyOf(asha, ben);
  await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
  await asha.put(`/api/matches/${last}/question`, { text: 'Unwanted' }).expect(200);
  expect(await storyOf(asha, ben)).toEqual(before);
  expect(await questionsOf(asha, ben)).toHaveLength(2);
  expect([(await storyOf(ben, asha)).blocked, await questionsOf(ben, asha)]).toEqual([true, []]);
  await ben.delete(`/api/me/blocks/${asha.id}`).expect(204);
  expect(await questionsOf(ben, asha)).toEqual([['Tea?', 'Yes']]);
  expect(JSON.stringify(await pastOf(ben, asha))).not.toMatch(/Unwanted|Regretted/);
});

test('each side’s best shot of a match is the one that a replay scores highest, until the match is voided', async () => {
  const players = await twoPlayers();
  const [asha, ben] = players;
  const { id, record } = await playOut(server.context, players);
  const great = greatShotsIn([...replaySteps(record)]).sort((a, b) => b.score - a.score);
  const [own, theirs] = [0, 1].map((seat) =>
    great.flatMap((shot) => (shot.seat === seat ? { matchId: id, seq: shot.seq, kind: shot.kind } : [])).slice(0, 1),
  );
  expect(great.length).toBeGreaterThan(1);
  expect((await storyOf(asha, ben)).bestShots).toMatchObject({ own, theirs });
  expect((await storyOf(ben, asha)).bestShots).toMatchObject({ own: theirs, theirs: own });
  await endMatch(players, ben);
  await voidMatch(id);
  expect((await storyOf(asha, ben)).bestShots).toEqual({ own: [], theirs: [] });
});

test('a deleted player leaves no page and no row', async () => {
  const [asha, ben] = await twoPlayers();
  await endMatch([asha, ben], ben);
  await bothShoot({ id: await matchBetween([asha, ben]), players: [asha, ben] });
  await ben.delete('/api/me').expect(204);
  expect(await codeOf(asha.get(pathTo(ben)))).toBe('404 player_not_found');
  expect(await server.context.prisma.pairMatch.count({ where: { playerId: { in: [asha.id, ben.id] } } })).toBe(0);
});

test('a match that the site no longer keeps leaves the page, and the score stays', async () => {
  const [asha, ben] = await twoPlayers();
  await asha.put(`/api/matches/${await endMatch([asha, ben], ben)}/question`, { text: 'Tea?' }).expect(200);
  await server.advance(31 * DAY);
  const kept = await endMatch([asha, ben], asha);
  await removeOldMatches(server.context);
  expect(await storyOf(asha, ben)).toMatchObject({ wins: 1, losses: 1, form: ['lost'] });
  expect([idsIn(await pastOf(asha, ben)), await questionsOf(asha, ben)]).toEqual([[kept], []]);
});

test('others are playing once there is a recent match without the caller, and a stranger is no friend', async () => {
  const othersPlaying = async (who) => (await who.get('/api/activity').expect(200)).body.othersPlaying;
  await server.advance(8 * DAY);
  expect(await othersPlaying(caller(server.url))).toBe(false);
  const [asha, ben] = await twoPlayers();
  await endMatch([asha, ben], ben);
  expect([await othersPlaying(asha), await othersPlaying(caller(server.url))]).toEqual([false, true]);

  const quick = await startQuickMatch(server.url);
  await bothShoot(quick);
  await quick.ben.post(`/api/matches/${quick.id}/resignation`).expect(200);
  expect([await othersPlaying(asha), await othersPlaying(quick.asha)]).toEqual([true, true]);
  expect(await storyOf(quick.asha, quick.ben)).toMatchObject({ wins: 1, friend: false });
});
