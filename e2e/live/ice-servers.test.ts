import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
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
});
