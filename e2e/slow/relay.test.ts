import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MINUTE } from '../../api/core/clock.ts';
import { chromiumPath } from '../../harness/browser.ts';
import { control } from '../../harness/online.ts';
import { need } from '../../harness/programs.ts';
import { startRelay, TURN_SECRET } from '../../harness/relay.ts';
import { confineCalls, heardOn, launchCallingBrowser } from '../live/testing/calls.ts';
import { useNodes } from '../live/testing/nodes.ts';
import { useDevices } from '../live/testing/pages.ts';

const turnserver = need('turnserver');

describe.skipIf(!chromiumPath || !turnserver)('a call with direct paths off', { timeout: 300_000 }, () => {
  let relay;
  beforeAll(async () => {
    relay = await startRelay(turnserver);
  });
  afterAll(() => relay?.stop());
  const nodes = useNodes(1, () => ({ ICE_SERVERS: `turn:${relay.at}`, TURN_SECRET }));
  const openDevice = useDevices(launchCallingBrowser);

  /** What arrives in two seconds, in which the fake microphone beeps several times. */
  async function listen(page) {
    const [before] = await heardOn(page);
    await sleep(2000);
    const [after] = await heardOn(page);
    return { bytes: after?.bytes - before?.bytes, energy: after?.energy - before?.energy };
  }
  const expectSound = (page) => expect.poll(async () => (await listen(page)).energy).toBeGreaterThan(0.01);

  const pathOf = (page) =>
    page.evaluate(async () => {
      const [connection] = calls.connections;
      const stats = await connection.getStats();
      const pair = stats.get([...stats.values()].find(({ type }) => type === 'transport').selectedCandidatePairId);
      const [local, remote] = [pair.localCandidateId, pair.remoteCandidateId].map((id) => stats.get(id));
      const { username } = connection.getConfiguration().iceServers[0];
      return { kind: local.candidateType, ports: [local.port, remote.port], expiry: Number.parseInt(username, 10) };
    });

  test('goes through coturn, is silent when muted, and moves to fresh credentials as it goes on', async () => {
    const { id, players } = await nodes.startMatch();
    const pages = await Promise.all(
      players.map(async (player) => {
        const { context, page } = await openDevice(player);
        await confineCalls(context, { relayed: true });
        await context.grantPermissions(['microphone']);
        await page.clock.install();
        await page.goto(`/m/${id}`);
        return page;
      }),
    );
    const [asha, ben] = pages;
    await control(asha, 'Call').click();
    await control(ben, 'Accept').click();
    await Promise.all(pages.map(expectSound));
    const first = await Promise.all(pages.map(pathOf));
    expect(first).toMatchObject([{ kind: 'relay' }, { kind: 'relay' }]);

    await control(asha, 'Mute').click();
    await expect.poll(() => listen(ben)).toSatisfy(({ bytes, energy }) => bytes > 0 && energy < 1e-6);
    await expectSound(asha);
    await control(asha, 'Mute').click();
    await expectSound(ben);

    await nodes.advance(15 * MINUTE);
    for (const index of [1, 0]) {
      await pages[index].clock.fastForward(15 * MINUTE);
      await expect.poll(async () => (await pathOf(pages[index])).expiry).toBeGreaterThan(first[index].expiry + 800);
    }
    const isNew = ({ ports }) => ports.every((port) => !first[0].ports.includes(port));
    await expect.poll(() => pathOf(asha)).toSatisfy(isNew);
    await Promise.all(pages.map(expectSound));
  });
});
