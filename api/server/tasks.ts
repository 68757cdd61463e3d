// The commands' work on the database. Each task yields JSON, so that it can be done by whichever process has it open.
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { dump } from '../admin/backup/dump.ts';
import type { CommandReply } from '../admin/commands.ts';
import type { Database } from '../core/db/database.ts';
import { readJsonLines, toJsonLine } from '../core/json-lines.ts';
import { auditMatches, type Finding } from '../matches/audit.ts';
import type { Process } from './admin-task.ts';

/** First how many matches there are, then one finding for each. */
async function* audit({ prisma }: Database, repair: boolean): AsyncGenerator<number | Finding | null> {
  yield await prisma.match.count();
  yield* auditMatches(prisma, repair);
}

export const TASKS = {
  // It needs most of the server's code, which the others do not.
  async *admin(database: Database, process: Process, request: unknown): AsyncGenerator<CommandReply> {
    yield* (await import('./admin-task.ts')).admin(database, process, request);
  },
  backup: dump,
  audit: (database: Database) => audit(database, false),
  repair: (database: Database) => audit(database, true),
};

export type TaskName = keyof typeof TASKS;
export type TaskItem<Name extends TaskName> =
  ReturnType<(typeof TASKS)[Name]> extends AsyncIterable<infer Item> ? Item : never;

export type Reply = { item: unknown } | { done: true } | { error: string };

async function* replies(database: Database, process: Process, request: unknown): AsyncGenerator<string> {
  const [name, input] = [request].flat();
  try {
    if (!Object.hasOwn(TASKS, String(name))) throw new Error('it has no such task');
    for await (const item of TASKS[name as TaskName](database, process, input)) {
      yield toJsonLine({ item });
      await letOthersRun();
    }
    yield toJsonLine({ done: true });
  } catch (error) {
    yield toJsonLine({ error: (error as Error).message });
  }
}

/** The server's end of the socket in DATA_DIR. */
export async function answerTasks(database: Database, process: Process, socket: Socket): Promise<void> {
  try {
    const request = await readJsonLines(socket).next();
    if (!request.done) await pipeline(replies(database, process, request.value), socket);
  } catch {
    // The caller has gone, or is not ours.
  }
  socket.destroySoon();
}
