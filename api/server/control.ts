// Both ends of the socket in DATA_DIR. The caller sends a task's name and any input; the server sends its items, then how it ended.

import type { Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Logger } from 'pino';
import { dump } from '../admin/backup/dump.ts';
import { type Database, openDatabase } from '../core/db/database.ts';
import { FolderInUse } from '../core/db/embedded/lock.ts';
import { readJsonLines, toJsonLine } from '../core/json-lines.ts';
import type { Settings } from '../core/settings.ts';
import { SetupError } from '../core/setup-error.ts';
import { auditMatches, type Finding } from '../matches/audit.ts';
import { admin, type Process } from './admin-task.ts';

/** First how many matches there are, then one finding for each. */
async function* audit({ prisma }: Database, repair: boolean): AsyncGenerator<number | Finding | null> {
  yield await prisma.match.count();
  yield* auditMatches(prisma, repair);
}

/** The commands' work on the database. Each yields JSON, so that it can be done by whichever process has it open. */
const TASKS = {
  admin,
  backup: dump,
  audit: (database: Database) => audit(database, false),
  repair: (database: Database) => audit(database, true),
};

type TaskName = keyof typeof TASKS;
type TaskItem<Name extends TaskName> =
  ReturnType<(typeof TASKS)[Name]> extends AsyncIterable<infer Item> ? Item : never;

type Reply = { item: unknown } | { done: true } | { error: string };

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

export async function answerTasks(database: Database, process: Process, socket: Socket): Promise<void> {
  try {
    const request = await readJsonLines(socket).next();
    if (!request.done) await pipeline(replies(database, process, request.value), socket);
  } catch {
    // The caller has gone, or is not ours.
  }
  socket.destroySoon();
}

async function* askHolder(inUse: FolderInUse, name: TaskName, input?: object): AsyncGenerator<unknown> {
  let answered = false;
  try {
    const socket = await inUse.connectToHolder();
    socket.write(toJsonLine(input ? [name, input] : name));
    for await (const reply of readJsonLines(socket) as AsyncIterable<Reply>) {
      answered = true;
      if ('done' in reply) return;
      if ('error' in reply) throw new SetupError(`The server could not finish: ${reply.error}`);
      yield reply.item;
    }
  } catch (error) {
    if (error instanceof SetupError) throw error;
  }
  // Only a server answers. Another command, or a server that is still starting, hangs up.
  throw answered ? new SetupError('The server stopped before it had finished.') : inUse;
}

/** Runs a task on a database that exists: here, or in the server that has the embedded one open. */
export async function* runTask<Name extends TaskName>(
  settings: Settings,
  log: Logger,
  name: Name,
  input?: object,
): AsyncGenerator<TaskItem<Name>> {
  let database: Database;
  try {
    database = await openDatabase(settings, log, { asItIs: true, orOlder: name === 'backup' });
  } catch (error) {
    if (!(error instanceof FolderInUse)) throw error;
    return yield* askHolder(error, name, input) as AsyncGenerator<TaskItem<Name>>;
  }
  try {
    yield* TASKS[name](database, { settings, log, clock: () => new Date() }, input) as AsyncGenerator<TaskItem<Name>>;
  } finally {
    await database.close();
  }
}
