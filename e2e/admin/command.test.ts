import { afterAll, beforeAll, expect, test } from 'vitest';
import { DISPLAYS } from '../../cli/admin/displays.ts';
import { caller, startMatch } from '../../harness/players.ts';
import { carrom } from '../../harness/process.ts';
import { startServer } from '../../harness/server.ts';
import { embeddedStorage } from '../../harness/storage.ts';
import { admin } from './testing/admin.ts';

let server;
beforeAll(async () => {
  server = await startServer(embeddedStorage());
});
afterAll(() => server.stop());

const command = (...args) => carrom(['admin', ...args], server.env);

test("a user's text stays text in a table, and comes back whole from JSON", async () => {
  const { asha } = await startMatch(server.url);
  const name = '\x1b]0;x\x07\u009b2J\u202eodd\nline';
  await server.context.prisma.player.update({ where: { id: asha.id }, data: { name } });
  const [table, json] = await Promise.all([command('find', 'ODD'), command('find', 'ODD', '--json')]);
  expect(table.stdout).toMatch(new RegExp(`^Id +Joined.*Name\n${asha.id} .* �]0;x��2J�odd�line\n$`));
  expect(json.stdout).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json.stdout).players).toMatchObject([{ id: asha.id, name }]);
});

test('delete does nothing without --yes where nobody can be asked, and is logged with its note', async () => {
  const { ben } = await startMatch(server.url);
  expect(await command('delete', ben.id)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/deletes "Ben".*cannot be undone.*--yes/),
  });
  await ben.get('/api/me').expect(200);
  expect(await command('delete', ben.id, '--yes', '--note', 'Asked by email')).toMatchObject({ code: 0, stderr: '' });
  await ben.get('/api/me').expect(401);
  expect(DISPLAYS.log(await admin(server, 'log'))[1]).toMatch(new RegExp(`delete +${ben.id} +note: Asked by email$`));
});

test('recover prints a code that signs in', async () => {
  const { ben } = await startMatch(server.url);
  const { code } = JSON.parse((await command('recover', ben.id, '--json')).stdout);
  expect((await caller(server.url).post('/api/sessions', { code }).expect(201)).body.player.id).toBe(ben.id);
});

test('a match, a player and a report each read as a person would say them', async () => {
  const { id, asha, ben } = await startMatch(server.url);
  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  await ben.post('/api/reports', { playerId: asha.id, matchId: id, reason: 'Too good' }).expect(201);
  const shown = async (name, input) => DISPLAYS[name](await admin(server, name, input)).join('\n');
  expect(await shown('matches', { id: ben.id })).toMatch(/finished +"Asha" v "Ben", won by "Asha"$/);
  expect(await shown('match', { id })).toMatch(/Won by +"Asha" \(resigned\)/);
  expect(await shown('player', { id: asha.id })).toMatch(/Open reports +1\n.*won 1, lost 0/s);
  expect(await shown('reports')).toMatch(/About +"Asha".*From +"Ben".*Reason +Too good/s);
  expect(await shown('stats')).toMatch(/finished +1\n/);
});

test.for([
  [['stats', '--days', '0'], 'from 1 to 366'],
  [['matches', '--status', 'won'], 'open, playing, over, cancelled'],
  [['suspend', 'someone', '--forever'], "unknown option '--forever'"],
  [['rename', 'someone', 'Two', 'Words'], 'too many arguments'],
  [['suspend', 'no\x1bbody'], 'No player has the id "no�body"'],
])('%j is refused with the cause', async ([args, cause]) => {
  expect(await command(...args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
});
