import { describe, expect, test } from 'vitest';
import { limit } from '../../api/core/limits.ts';
import { sendHeartbeats } from '../../api/live/rooms.ts';
import { caller, shoot, signUp, via, viewOf } from '../../harness/players.ts';
import { listen, openSocket } from '../../harness/sockets.ts';
import { clusterUrl } from '../../harness/storage.ts';
import { gather, onOneNodeAndTwo, presentOn, useNodes } from './testing/nodes.ts';

const aimAt = (placement) => ({ type: 'aim', seq: 0, placement, pull: { angle: 1000, power: 5000 } });

/** A socket's messages are handled in order, so once this has crossed, all that it sent before has been dealt with. */
async function flush(from, to, seat) {
  const mark = Math.random();
  from.send({ type: 'signal', to: seat, data: { mark } });
  await expect.poll(() => to.heard('signal').at(-1)?.data).toEqual({ mark });
}

onOneNodeAndTwo((nodes) => {
  const memberOf = (player) => [...nodes.last.context.rooms.members()].find(({ playerId }) => playerId === player.id);

  describe('news', () => {
    test('a socket opens with where the match stands, then hears each action and each other change', async () => {
      const { id, asha, ben } = await nodes.startMatch();
      await shoot(asha, id);
      const socket = await listen(ben, id);
      expect(socket.messages[0]).toMatchObject({ type: 'sync', seq: 1 });

      const { hash } = await shoot(ben, id);
      const { body } = await asha.put(`/api/matches/${id}/watch-link`).expect(200);
      await expect.poll(() => socket.heard('changed').at(-1)?.rev).toBe(body.rev);
      expect(socket.heard('action')).toMatchObject([{ seq: 2, hash, action: { type: 'shot', seat: 1 } }]);
    });

    test('a socket is refused to a stranger, to a player with no seat, and to another site', async () => {
      const { id, asha } = await nodes.startMatch();
      const foreign = { Cookie: `carrom_session=${asha.token}`, Origin: 'https://elsewhere.example' };
      await expect(openSocket(asha.url, `match=${id}`)).rejects.toThrow('401 unauthenticated');
      await expect(listen(await signUp(asha.url, 'Chitra'), id)).rejects.toThrow('404 match_not_found');
      await expect(listen(asha, 'nonsense')).rejects.toThrow('404 match_not_found');
      await expect(openSocket(asha.url, `match=${id}`, foreign)).rejects.toThrow('403 foreign_origin');
    });
  });

  describe('presence', () => {
    test('follows a player as they come, look away, return and go', async () => {
      const { id, asha, ben } = await nodes.startMatch();
      const watching = await listen(asha, id);
      await expect.poll(() => presentOn(watching)).toEqual([0]);
      const other = await listen(ben, id);
      await expect.poll(() => presentOn(watching)).toEqual([0, 1]);
      for (const visible of [false, true]) {
        other.send({ type: 'visibility', visible });
        await expect.poll(() => presentOn(watching)).toEqual(visible ? [0, 1] : [0]);
      }
      other.socket.terminate();
      await expect.poll(() => presentOn(watching)).toEqual([0]);
    });

    test('a player with two pages open is present while either is in view', async () => {
      const table = await nodes.startMatch();
      const [asha, ben] = await gather(table);
      await listen(via(table.ben, nodes.first.url), table.id);
      ben.send({ type: 'visibility', visible: false });
      await flush(ben, asha, 0);
      const { body } = await table.asha.post(`/api/matches/${table.id}/presence`, {}).expect(200);
      expect(body.present).toEqual([0, 1]);
    });

    test('a polling page is present until its polls stop, or its socket takes over', async () => {
      const { id, asha, ben } = await nodes.startMatch();
      const watching = await listen(asha, id);
      const poll = () => ben.post(`/api/matches/${id}/presence`, {}).expect(200);
      await expect.poll(async () => (await poll()).body).toMatchObject({ seq: 0, present: [0, 1] });
      await expect.poll(() => presentOn(watching)).toEqual([0, 1]);
      await nodes.advance(limit.pollPresenceSeconds * 1000);
      await expect.poll(() => presentOn(watching)).toEqual([0]);

      await poll();
      await listen(ben, id);
      const polls = { matchId: id, nodeId: null };
      expect(await nodes.first.context.prisma.presence.count({ where: polls })).toBe(0);
    });
  });

  describe('aim', () => {
    test('reaches the other player under the seat of its sender, and changes nothing', async () => {
      const table = await nodes.startMatch();
      const [asha, ben] = await gather(table);
      const before = await viewOf(table.asha, table.id);
      asha.send({ ...aimAt(120), seat: 1 });
      await expect.poll(() => ben.heard('aim')).toEqual([{ ...aimAt(120), seat: 0 }]);
      await flush(ben, asha, 0);
      expect(asha.heard('aim')).toEqual([]);
      expect(await viewOf(table.asha, table.id)).toEqual(before);
    });

    test('is passed on in order up to its rate, and beyond that dropped', async () => {
      const [asha, ben] = await gather(await nodes.startMatch());
      for (let placement = 0; placement < 100; placement++) asha.send(aimAt(placement));
      await flush(asha, ben, 1);
      const heard = ben.heard('aim').map(({ placement }) => placement);
      expect(heard.slice(0, limit.aimsPerSecond)).toEqual([...Array(limit.aimsPerSecond).keys()]);
      expect(heard.length).toBeLessThan(100);
    });
  });

  describe('signals', () => {
    test('go to the one seat that they name, in doubles too', async () => {
      const players = await Promise.all(
        ['Asha', 'Ben', 'Chitra', 'Dev'].map((name, seat) => signUp((seat % 2 ? nodes.last : nodes.first).url, name)),
      );
      const { id, code } = (await players[0].post('/api/matches', { seats: 4 }).expect(201)).body;
      for (const guest of players.slice(1)) await guest.post(`/api/invites/${code}/accept`).expect(200);
      const [asha, ben, chitra, dev] = await gather({ id, players });

      // The host's teams put Ben and Dev in each other's seats, under sockets that are already open.
      const order = [0, 3, 2, 1].map((seat) => players[seat].id);
      await players[0].post(`/api/matches/${id}/start`, { players: order }).expect(200);
      await expect.poll(() => [players[1], players[3]].map((player) => memberOf(player).seat)).toEqual([3, 1]);

      const data = { sdp: 'é'.repeat(3000) };
      asha.send({ type: 'signal', to: 1, data });
      await expect.poll(() => dev.heard('signal')).toEqual([{ type: 'signal', from: 0, data }]);
      await flush(asha, ben, 3);
      await flush(asha, chitra, 2);
      expect([ben, chitra].map((socket) => socket.heard('signal').length)).toEqual([1, 1]);
    });

    test('arrive even when the sender closes its socket at once', async () => {
      const [asha, ben] = await gather(await nodes.startMatch());
      for (let count = 0; count < 10; count++) ben.send({ type: 'signal', to: 0, data: { count } });
      ben.socket.close();
      await expect.poll(() => asha.heard('signal')).toHaveLength(10);
    });

    test('do not pass between players when one has blocked the other', async () => {
      const table = await nodes.startMatch();
      const [asha, ben] = await gather(table);
      await table.ben.put(`/api/me/blocks/${table.asha.id}`).expect(204);
      asha.send({ type: 'signal', to: 1, data: {} });
      asha.send(aimAt(1));
      await expect.poll(() => ben.heard('aim')).toHaveLength(1);
      expect(ben.heard('signal')).toEqual([]);
    });
  });

  describe('limits', () => {
    test('what is not understood is ignored, and the socket carries on', async () => {
      const [asha, ben] = await gather(await nodes.startMatch());
      for (const text of ['', '{', 'null', '{"type":"shot"}', Buffer.from([255, 0])]) asha.socket.send(text);
      asha.send(aimAt(1e9));
      asha.send({ type: 'signal', to: 3, data: {} });
      await flush(asha, ben, 1);
      expect(ben.heard('aim')).toEqual([]);
    });

    test('too large a message closes the socket, and so do too many', async () => {
      const [asha, ben] = await gather(await nodes.startMatch());
      asha.socket.send('x'.repeat(limit.socketMessageBytes + 1));
      for (let sent = 0; sent < 5 * limit.socketMessagesPerSecond; sent++) ben.send({ type: 'ping' });
      expect(await Promise.all([asha.closed, ben.closed])).toEqual([1009, 1008]);
    });

    test('a player may have only so many sockets, across all nodes', async () => {
      const { id, asha } = await nodes.startMatch();
      const sockets = [];
      while (sockets.length < limit.socketsPerPlayer) sockets.push(await listen(asha, id));
      const oneMore = () => listen(via(asha, nodes.last.url), id);
      await expect(oneMore()).rejects.toThrow('limit_reached');
      for (const { socket } of sockets) socket.close();
      await expect.poll(() => oneMore().then(Boolean, () => false)).toBe(true);
    });

    test('a socket that reads too slowly is closed, with no more than the limit held for it', async () => {
      const table = await nodes.startMatch();
      const [asha, ben] = await gather(table);
      const member = memberOf(table.ben);
      ben.socket.pause();
      const signal = { type: 'signal', from: 0, data: { padding: 'x'.repeat(6000) } };
      let mostHeld = 0;
      // The system's own buffers take some megabytes first.
      for (let sent = 0; sent < 20_000 && member.socket.readyState === member.socket.OPEN; sent++) {
        nodes.last.context.rooms.hear({ kind: 'relay', matchId: table.id, fromSeat: 0, toSeat: 1, message: signal });
        if (member.socket.readyState === member.socket.OPEN) mostHeld = member.socket.bufferedAmount;
      }
      await expect.poll(() => presentOn(asha)).toEqual([0]);
      expect(mostHeld).toBeGreaterThan(limit.socketBacklogBytes);
      expect(mostHeld).toBeLessThan(limit.socketBacklogBytes + limit.socketMessageBytes);
    });

    test('signing a device out closes its socket', async () => {
      const table = await nodes.startMatch();
      const [asha, ben] = await gather(table);
      const elsewhere = via(table.ben, nodes.first.url);
      const { devices } = (await elsewhere.get('/api/me/devices').expect(200)).body;
      await elsewhere.delete(`/api/me/devices/${devices[0].id}`).expect(204);
      expect(await ben.closed).toBe(4403);
      await expect.poll(() => presentOn(asha)).toEqual([0]);
    });
  });

  describe('watching', () => {
    test('a link shows shots, aim and presence, and gives no seat, code or voice', async () => {
      const asha = await signUp(nodes.first.url, 'Asha');
      const { id, code } = (await asha.post('/api/matches').expect(201)).body;
      const { watchToken } = (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body;
      const stranger = caller(nodes.last.url);
      const watcher = await openSocket(nodes.last.url, `watch=${watchToken}`);
      const [player] = await gather({ id, players: [asha] });
      await expect.poll(() => presentOn(watcher)).toEqual([0]);

      watcher.send({ type: 'signal', to: 0, data: { from: 'watcher' } });
      watcher.send(aimAt(5));
      await flush(player, player, 0);
      player.send(aimAt(7));
      await expect.poll(() => watcher.heard('aim')).toMatchObject([{ placement: 7 }]);
      const { hash } = await shoot(asha, id);
      await expect.poll(() => watcher.heard('action')).toMatchObject([{ hash }]);

      const view = (await stranger.get(`/api/watch/${watchToken}`).expect(200)).body;
      const record = (await stranger.get(`/api/watch/${watchToken}/record`).expect(200)).body;
      expect([view.hash, record.actions[0].hash]).toEqual([hash, hash]);
      expect(JSON.stringify([view, record, watcher.messages])).not.toMatch(new RegExp(`${id}|"${code}"`));
      expect(watcher.heard('signal')).toEqual([]);
      expect([player.heard('signal').length, player.heard('aim').length]).toEqual([1, 0]);
    });

    test('either player can revoke the link, which closes its sockets and never works again', async () => {
      const { id, asha, ben } = await nodes.startMatch();
      const makeLink = async () => (await asha.put(`/api/matches/${id}/watch-link`).expect(200)).body.watchToken;
      const token = await makeLink();
      expect(await makeLink()).toBe(token);
      const watcher = await openSocket(asha.url, `watch=${token}`);

      await ben.delete(`/api/matches/${id}/watch-link`).expect(200);
      expect(await watcher.closed).toBe(4403);
      expect(await makeLink()).not.toBe(token);
      for (const path of [token, `${token}/record`, '%00'])
        await caller(asha.url).get(`/api/watch/${path}`).expect(404);
      await expect(openSocket(asha.url, `watch=${token}`)).rejects.toThrow('404 watch_link_not_found');
    });
  });

  test('heartbeats keep a socket that answers, and close one that has gone silent', async () => {
    const table = await nodes.startMatch();
    const [asha, ben] = await gather({ ...table, players: [via(table.asha, nodes.last.url), table.ben] });
    const members = table.players.map(memberOf);
    for (let round = 0; round < 2; round++) {
      // Answered here and now, so that the node's own heartbeats cannot come in between.
      members[0].socket.emit('pong');
      sendHeartbeats({ ...nodes.last.context, rooms: { members: () => members } });
    }
    members[0].socket.emit('pong');
    expect(await ben.closed).toBe(1006);
    await expect.poll(() => presentOn(asha)).toEqual([0]);
    expect(asha.heard('heartbeat')[0].intervalMs).toBe(limit.heartbeatSeconds * 1000);
  });
});

describe.skipIf(!clusterUrl)('racing on two nodes', () => {
  const nodes = useNodes(2);

  test('both connect at the same instant, a hundred times over, and both always show as present', async () => {
    const table = await nodes.startMatch({ pace: 'live' });
    for (let round = 0; round < 100; round++) {
      const sockets = await gather(table);
      expect(sockets.map(({ messages }) => messages[0].type)).toEqual(['sync', 'sync']);
      for (const { socket } of sockets) socket.close();
      // With nobody left over from this round to be mistaken for the next one's players.
      const { prisma } = nodes.first.context;
      const leftOver = async () => {
        await Promise.all(nodes.servers.map(({ context }) => context.rooms.forgetDeparted()));
        return prisma.presence.count({ where: { matchId: table.id } });
      };
      await expect.poll(leftOver, { interval: 2 }).toBe(0);
    }
  });
});
