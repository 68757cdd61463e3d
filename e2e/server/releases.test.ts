// What each release left behind: a server's backup, and a phone that was offline in one of its matches.
// The fixtures were made by those releases, and are never made again.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { auditMatches } from '../../api/matches/audit.ts';
import { listPairMatches, readPair } from '../../api/social/pairs/page.ts';
import { stepForPairs } from '../../api/social/pairs/replaying.ts';
import { ServiceClient } from '../../client/index.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { deviceOf } from '../../harness/online.ts';
import { via, viewOf } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { emptyStorage } from '../../harness/storage.ts';
import { settled } from '../../harness/table.ts';
import { useBrowser } from '../../harness/venue.ts';
import { SERVICE_KEY } from '../../harness/webhook-receiver.ts';

const fixture = (name) => fileURLToPath(new URL(`fixtures/release-${name}`, import.meta.url));
const parsed = (name) => JSON.parse(readFileSync(fixture(name), 'utf8'));

async function restored(release, settings = {}) {
  const storage = await emptyStorage();
  expect(await carrom(['restore', fixture(`${release}.backup.gz`)], storage)).toMatchObject({ code: 0, stderr: '' });
  const server = await startServer({ ...storage, ...settings });
  onTestFinished(() => server.stop());
  return server;
}

describe.skipIf(!chromiumPath)('a phone with a shot queued', () => {
  const held = useBrowser();

  test.for([
    ['1.0', []],
    ['1.1', ['Written on a train']],
  ])('by release %s sends it to that release’s restored server', async ([release, written]) => {
    const { url } = await restored(release);
    const { player, matchId, seq, hash, storage } = parsed(`${release}.phone.json`);
    const owner = via(player, url);
    expect((await viewOf(owner, matchId)).state.seq).toBe(seq - 1);

    const localStorage = Object.entries(storage).map(([name, value]) => ({ name, value: JSON.stringify(value) }));
    const storageState = { cookies: [], origins: [{ origin: url, localStorage }] };
    const { page } = await deviceOf(held.browser, owner, 'phone', { storageState });
    await page.goto(`/m/${matchId}`);
    expect((await settled(page, seq)).hash).toBe(hash);
    await expect.poll(async () => (await viewOf(owner, matchId)).hash).toBe(hash);
    const said = async () => (await owner.get(`/api/matches/${matchId}/messages`)).body.messages;
    await expect.poll(async () => (await said()).map(({ text }) => text)).toEqual(written);
  });
});

test('the backup from the second release keeps its records, its messages and its competition', async () => {
  const server = await restored('1.1');
  const { played, talk, cup } = parsed('1.1.json');
  const read = async ({ player, path }) => (await via(player, server.url).get(path).expect(200)).body;
  const { setup, actions } = parsed('1.1.record.json');
  expect(await read(played)).toMatchObject({ setup, actions });
  expect((await read(talk)).messages).toMatchObject([{ text: 'ஆஹா "\\N" 👏' }]);
  const competition = await read(cup);
  expect(competition).toMatchObject({ name: 'कप "\\N"', status: 'over', winner: cup.player.id });
  const awarded = await viewOf(via(cup.player, server.url), competition.fixtures[0].matchId);
  expect(awarded.ending).toEqual({ winner: awarded.seat, cause: 'awarded', by: [awarded.seat], uncounted: 'ruling' });

  const findings = [];
  for await (const finding of auditMatches(server.context.prisma, false)) findings.push(finding);
  expect(new Set(findings)).toEqual(new Set([null]));
});

test.for(['1.0', '1.1'])('each pair’s page is filled from the matches of release %s', async (release) => {
  const { context } = await restored(release);
  const { prisma } = context;
  const pairs = await prisma.opponent.findMany();
  expect(pairs.length).toBeGreaterThan(0);
  // The first asks before the background has begun, and the rest after it has finished.
  for (const { playerId, opponentId, matches, wins, losses } of pairs) {
    const past = (await listPairMatches(context, playerId, opponentId, { limit: 100 })).matches;
    expect(past.filter(({ status }) => status === 'over')).toHaveLength(matches);
    const asked = (await listPairMatches(context, playerId, opponentId, { limit: 100, only: 'asked' })).matches;
    expect(asked).toEqual(past.filter(({ question }) => question));
    while (await stepForPairs(context));
    const { form, complete } = await readPair(context, playerId, opponentId);
    expect([form.toSorted(), complete]).toEqual([[...Array(losses).fill('lost'), ...Array(wins).fill('won')], true]);
  }
  // The only ended match of 1.0 was resigned with no shot.
  expect((await prisma.opponent.findMany()).some(({ days }) => days.length > 0)).toBe(release === '1.1');
});

test('a record that was downloaded from the second release replays to its last hash', async () => {
  const { code, stdout } = await carrom(['replay', fixture('1.1.record.json')]);
  expect(code).toBe(0);
  expect(stdout).toContain(parsed('1.1.record.json').actions.at(-1).hash);
});

test('a knock-out that release 1.1 left in play takes a late entry, and is played to its end', async () => {
  const server = await restored('1.1.jobs', { SERVICE_KEY });
  const host = new ServiceClient({ baseUrl: server.url, key: SERVICE_KEY });
  const { id } = (await host.listCompetitions()).competitions.find(({ name }) => name === 'Club cup');
  const before = await host.getCompetition(id);
  expect(before.entrants.map((each) => [each.externalId, each.players[0].id === each.id])).toEqual([
    ['asha', true],
    ['ben', true],
    ['chitra', true],
  ]);

  const [late] = (await host.enterRoster(id, 'Esha')).entrants;
  const ben = via({ token: (await host.signIn('ben')).token }, server.url);
  await ben.post(`/api/matches/${before.fixtures[0].matchId}/resignation`).expect(200);
  await host.awardFixture(id, 3, { winner: late.id, reason: 'Agreed' });
  const { fixtures, winner } = await host.awardFixture(id, 2, { winner: 'chitra', reason: 'Agreed' });
  expect([fixtures[2].players, winner]).toEqual([[late.id, before.entrants[2].id], before.entrants[2].id]);
});
