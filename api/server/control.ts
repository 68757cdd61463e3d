// A command's end of the socket in DATA_DIR. It sends a task's name and any input; the server sends its items, then how it ended.

import type { Logger } from 'pino';
import type { Database } from '../core/db/database.ts';
import { FolderInUse, findHolder } from '../core/db/embedded/lock.ts';
import { readJsonLines, toJsonLine } from '../core/json-lines.ts';
import type { Settings } from '../core/settings.ts';
import { SetupError } from '../core/setup-error.ts';
import type { Reply, TaskItem, TaskName } from './tasks.ts';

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
  const holder = settings.DATABASE_URL ? undefined : await findHolder(settings.DATA_DIR);
  if (holder) return yield* askHolder(holder, name, input) as AsyncGenerator<TaskItem<Name>>;
  // Only now, since loading these takes longer than most tasks do.
  const [{ openDatabase }, { TASKS }] = await Promise.all([import('../core/db/database.ts'), import('./tasks.ts')]);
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
