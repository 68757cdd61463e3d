// A push service and a mail server in a process of their own, which only note when each message arrives. Reading
// them here would slow both contenders alike, and so flatter the ratio.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { startMailServer } from '../../../harness/mail-server.ts';
import type { Env } from '../../../harness/storage.ts';

/** When each message arrived, by its Topic or its address's first half. */
type Arrivals = Record<string, number>;

export type Sink = {
  origin: string;
  mail: Env;
  /** Resolves once this many different messages have arrived since the last call. */
  collect(count: number): Promise<Arrivals>;
  stop(): void;
};

const GIVE_UP_MS = 300_000;
const THIS_FILE = fileURLToPath(import.meta.url);

export async function startSink(): Promise<Sink> {
  const child = fork(THIS_FILE);
  const [{ port, mail }] = await once(child, 'message');
  return {
    origin: `http://127.0.0.1:${port}`,
    mail,
    async collect(count): Promise<Arrivals> {
      child.send(count);
      return (await once(child, 'message', { signal: AbortSignal.timeout(GIVE_UP_MS) }))[0];
    },
    stop: () => child.disconnect(),
  };
}

async function serve(): Promise<void> {
  const arrivals = new Map<string, number>();
  let wanted = Number.POSITIVE_INFINITY;
  function reportIfComplete(): void {
    if (arrivals.size < wanted) return;
    process.send?.(Object.fromEntries(arrivals));
    arrivals.clear();
    wanted = Number.POSITIVE_INFINITY;
  }
  const server = createServer(async (request, response) => {
    await request.toArray();
    arrivals.set(String(request.headers.topic), Date.now());
    response.writeHead(201).end();
    reportIfComplete();
  });
  const smtp = await startMailServer();
  smtp.keep = (address): void => {
    arrivals.set(address.split('@')[0], Date.now());
    reportIfComplete();
  };
  server.listen(0, '127.0.0.1', () => process.send?.({ port: (server.address() as AddressInfo).port, mail: smtp.env }));
  process.on('message', (count: number) => {
    wanted = count;
    reportIfComplete();
  });
  process.on('disconnect', () => process.exit());
}

if (process.argv[1] === THIS_FILE) await serve();
