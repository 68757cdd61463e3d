import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../api/core/clock.ts';
import { limit } from '../../api/core/limits.ts';
import { signUp } from '../../harness/players.ts';
import { useNodes } from './testing/nodes.ts';

// Only ever named in answers. Nothing connects to them.
const [STUN, TURN] = ['stun:127.0.0.1:3478', 'turns:127.0.0.1:5349'];
const TURN_SECRET = 'shared with the relay';

describe('by default', () => {
  const nodes = useNodes(1);

  test('there are no ICE servers', async () => {
    const { id, asha } = await nodes.startMatch();
    await asha.get(`/api/matches/${id}/ice-servers`).expect(200, { iceServers: [] });
  });
});

describe('with ICE_SERVERS set', () => {
  const nodes = useNodes(1, () => ({ ICE_SERVERS: `${STUN}, ${TURN}`, TURN_SECRET }));

  test('a player gets TURN credentials that expire, and nobody else gets any', async () => {
    const { id, asha } = await nodes.startMatch();
    const { body } = await asha.get(`/api/matches/${id}/ice-servers`).expect(200);
    const { username } = body.iceServers[1];
    const credential = createHmac('sha1', TURN_SECRET).update(username).digest('base64');
    expect(body.iceServers).toEqual([{ urls: [STUN] }, { urls: [TURN], username, credential }]);
    const minutesLeft = (Number.parseInt(username, 10) - Date.now() / 1000) / 60;
    expect(minutesLeft).toBeCloseTo(limit.turnCredentialMinutes, 0);

    await (await signUp(asha.url, 'Chitra')).get(`/api/matches/${id}/ice-servers`).expect(404);
  });

  test('a player with nobody to call gets no relay', async () => {
    const { id, asha, ben } = await nodes.startMatch();
    const urlsIn = async (matchId) =>
      (await asha.get(`/api/matches/${matchId}/ice-servers`).expect(200)).body.iceServers.flatMap(({ urls }) => urls);
    for (const options of [{}, { seats: 4 }, { rules: 'practice' }, { opponent: ben.id }]) {
      expect(await urlsIn((await asha.post('/api/matches', options).expect(201)).body.id)).toEqual([STUN]);
    }
    await ben.post(`/api/matches/${id}/resignation`).expect(200);
    expect(await urlsIn(id)).toEqual([STUN, TURN]);
    await nodes.first.advance(limit.callAfterMatchMinutes * MINUTE);
    expect(await urlsIn(id)).toEqual([STUN]);
    await ben.post(`/api/matches/${id}/presence`, {}).expect(200);
    expect(await urlsIn(id)).toEqual([STUN, TURN]);
  });
});
