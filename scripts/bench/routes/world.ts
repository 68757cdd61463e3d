import { type MailServer, startMailServer } from '../../../harness/mail-server.ts';
import { caller, type TestPlayer, via } from '../../../harness/players.ts';
import { type ServerProcess, spawnServer } from '../../../harness/process.ts';
import { type PushService, startPushService } from '../../../harness/push-service.ts';
import { startServer } from '../../../harness/server.ts';
import type { Env } from '../../../harness/storage.ts';
import type { Table } from '../../../harness/things.ts';
import { SERVICE_KEY } from '../../../harness/webhook-receiver.ts';
import { type Random, seededRandom } from '../../traffic.ts';
import { type Counts, type Seeded, seed, USUAL } from './seed.ts';

/** A seeded site on the built server, with a push service and a mail server of its own. */
export type World = Table &
  Omit<Seeded, 'asha' | 'ben'> & {
    /** 1 is the usual size. */
    size: number;
    counts: Counts;
    random: Random;
    env: Env;
    server: ServerProcess;
    push: PushService;
    smtp: MailServer;
    stop(): Promise<void>;
  };

export async function openWorld(storage: Env, size: number, seedNumber: number, usual = USUAL): Promise<World> {
  const random = seededRandom(seedNumber);
  const counts = Object.fromEntries(Object.entries(usual).map(([name, count]) => [name, count * size])) as Counts;
  const seeder = await startServer({ ...storage, LOG_LEVEL: 'silent', BACKUP_DIR: 'off' });
  const seeded = await seed(seeder, random, counts).finally(seeder.stop);

  const [push, smtp] = [await startPushService(), await startMailServer()];
  const keys = { SERVICE_KEY, METRICS_TOKEN: SERVICE_KEY };
  const env = { ...storage, ...smtp.env, ...keys, PUSH_ALLOW_ORIGINS: push.origin, BACKUP_DIR: 'off' };
  const server = await spawnServer(env);
  const [asha, ben]: TestPlayer[] = [seeded.asha, seeded.ben].map((person) => via(person, server.url));
  return {
    ...{ ...seeded, asha, ben, size, counts, random, env, server, push, smtp },
    ...{ host: caller(server.url, SERVICE_KEY), context: seeder.context, cupName: 'Cup' },
    things: { matches: [seeded.id], 'service matches': [seeded.id], 'service players': [seeded.regular.externalId] },
    async stop(): Promise<void> {
      await server.kill();
      await Promise.all([push.stop(), smtp.stop()]);
    },
  };
}

/** Makes something once for each world. */
export function perWorld<Thing>(make: (world: World) => Thing): (world: World) => Thing {
  const things = new WeakMap<World, Thing>();
  return (world) => things.get(world) ?? (things.set(world, make(world)).get(world) as Thing);
}
