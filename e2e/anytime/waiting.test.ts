import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../api/core/clock.ts';
import { useWorld } from '../../harness/anytime.ts';
import { shoot, startMatch } from '../../harness/players.ts';

const world = useWorld();

test('the list says since when a match has waited: from the last hand-over, which a nudge is not', async () => {
  const { server } = world;
  const { id, asha, ben } = await startMatch(server.url);
  const since = async (player) => (await player.get('/api/matches').expect(200)).body.matches[0].waitingSince;
  const hoursWaited = async (player) => Math.round((server.context.clock() - Date.parse(await since(player))) / HOUR);
  await server.advance(5 * HOUR);
  expect([await hoursWaited(asha), await hoursWaited(ben)]).toEqual([5, 5]);

  await shoot(asha, id);
  await server.advance(2 * HOUR + MINUTE);
  await asha.post(`/api/matches/${id}/nudge`).expect(200);
  expect([await hoursWaited(asha), await hoursWaited(ben)]).toEqual([2, 2]);

  await ben.post(`/api/matches/${id}/resignation`).expect(200);
  expect(await since(asha)).toBeNull();
});

test('a local time is seen only while it is shared, never across a block, and goes with its player', async () => {
  const { id, asha, ben } = await startMatch(world.server.url);
  const seenBy = async (player) => (await player.get(`/api/matches/${id}/local-times`).expect(200)).body.times;
  await ben.patch('/api/me', { timeZone: 'Asia/Kathmandu' }).expect(200);
  expect(await seenBy(asha)).toEqual([]);

  await ben.patch('/api/me', { sharesLocalTime: true }).expect(200);
  expect(await seenBy(asha)).toEqual([{ seat: 1, offsetMinutes: 345 }]);
  expect(await seenBy(ben)).toEqual([]);
  await ben.patch('/api/me', { timeZone: 'Pacific/Honolulu' }).expect(200);
  expect(await seenBy(asha)).toEqual([{ seat: 1, offsetMinutes: -600 }]);
  expect((await ben.get('/api/me/export')).body.profile.sharesLocalTime).toBe(true);
  expect((await asha.get('/api/me/export')).text).not.toContain('Honolulu');

  await ben.put(`/api/me/blocks/${asha.id}`).expect(204);
  expect(await seenBy(asha)).toEqual([]);
  await ben.delete('/api/me').expect(204);
  expect(await seenBy(asha)).toEqual([]);
  const row = await world.server.context.prisma.player.findUnique({ where: { id: ben.id } });
  expect(row).toMatchObject({ sharesLocalTime: false, timeZone: 'UTC' });
});
