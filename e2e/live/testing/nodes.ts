// A match whose two players reach one server, or two that share a database.
import { afterAll, beforeAll, describe, expect, vi } from 'vitest';
import type { NewMatch } from '../../../api/matches/schemas.ts';
import { startMatch, type Table, via } from '../../../harness/players.ts';
import { advanceTogether, startServer, type TestServer } from '../../../harness/server.ts';
import { listen, type TestSocket } from '../../../harness/sockets.ts';
import { clusterUrl, type Env, embeddedStorage } from '../../../harness/storage.ts';

export class Nodes {
  servers: TestServer[] = [];

  get first(): TestServer {
    return this.servers[0];
  }

  get last(): TestServer {
    return this.servers[this.servers.length - 1];
  }

  /** Asha is on the first node and Ben on the last. */
  async startMatch(options?: NewMatch): Promise<Table> {
    const table = await startMatch(this.first.url, options);
    const ben = via(table.ben, this.last.url);
    return { ...table, ben, players: [table.asha, ben] };
  }

  /** On every node at the same instant. */
  async advance(milliseconds: number): Promise<void> {
    await advanceTogether(this.servers, milliseconds);
  }
}

/** Servers for the tests of the enclosing file or `describe`. */
export function useNodes(count: number, settings: () => Env = () => ({})): Nodes {
  const nodes = new Nodes();
  beforeAll(async () => {
    nodes.servers.push(await startServer(settings()));
    while (nodes.servers.length < count) nodes.servers.push(await startServer(nodes.first.env));
  });
  afterAll(() => Promise.all(nodes.servers.map((server) => server.stop())));
  return nodes;
}

/** The game's time then passes only by `advance`, and a slow moment is never taken for an outage to be given back. */
export function useStillTime(nodes: Nodes): void {
  beforeAll(async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    await nodes.first.context.prisma.uptime.deleteMany();
  });
  afterAll(() => void vi.useRealTimers());
}

/** Runs the same tests on one node with the embedded database, and on two with PostgreSQL. */
export function onOneNodeAndTwo(define: (nodes: Nodes) => void): void {
  describe('on one node', () => define(useNodes(1, embeddedStorage)));
  describe.skipIf(!clusterUrl)('on two nodes', () => define(useNodes(2)));
}

export const presentOn = (socket: TestSocket): number[] | undefined => socket.heard('presence').at(-1)?.present;

/** A socket for every player, once each has heard that all are present. */
export async function gather({ id, players }: Pick<Table, 'id' | 'players'>): Promise<TestSocket[]> {
  const sockets = await Promise.all(players.map((player) => listen(player, id)));
  const everyone = players.map((_, seat) => seat);
  await expect.poll(() => sockets.map(presentOn), { interval: 5 }).toEqual(sockets.map(() => everyone));
  return sockets;
}
