import { type MailServer, startMailServer } from '../../harness/mail-server.ts';
import { freePort } from '../../harness/ports.ts';
import { type Cluster, startCluster } from '../../harness/postgres.ts';
import { type ServerProcess, spawnServer } from '../../harness/process.ts';
import { type BadNetwork, startProxy } from '../../harness/proxy.ts';
import { type PushService, startPushService } from '../../harness/push-service.ts';
import type { Env } from '../../harness/storage.ts';

const NODES = 3;

/** A built server that comes back at the same address, with a network of its own between it and the database. */
export type Node = { url: string; link: BadNetwork; process: ServerProcess; restart(): Promise<void> };

export type World = {
  cluster: Cluster;
  pushService: PushService;
  smtp: MailServer;
  nodes: Node[];
  stop(): Promise<void>;
};

/** A node that cannot reach its database at start-up exits, and relies on whatever runs it to try again. */
function supervise(env: Env, tries = 5): Promise<ServerProcess> {
  return spawnServer(env).catch((error) => (tries > 1 ? supervise(env, tries - 1) : Promise.reject(error)));
}

async function startNode(cluster: Cluster, settings: Env): Promise<Node> {
  const database = new URL(cluster.url);
  const link = await startProxy(Number(database.port));
  database.port = String(link.port);
  const env = { PORT: String(await freePort()), DATABASE_URL: database.href, ...settings };
  const process = await supervise(env);
  const node: Node = {
    url: process.url,
    link,
    process,
    async restart(): Promise<void> {
      node.process = await supervise(env);
    },
  };
  return node;
}

export async function startWorld(postgresPath: string): Promise<World> {
  const cluster = await startCluster(postgresPath, { fsync: true });
  const pushService = await startPushService();
  const smtp = await startMailServer();
  const settings = { PUSH_ALLOW_ORIGINS: pushService.origin, ...smtp.env };
  const nodes = await Promise.all(Array.from({ length: NODES }, () => startNode(cluster, settings)));
  return {
    cluster,
    pushService,
    smtp,
    nodes,
    async stop(): Promise<void> {
      for (const { process, link } of nodes) await Promise.all([process.kill(), link.stop()]);
      await Promise.all([pushService.stop(), smtp.stop(), cluster.remove()]);
    },
  };
}
