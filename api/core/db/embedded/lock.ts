// Two processes on one PGlite folder corrupt it silently. A pid file would outlive a kill -9, and means nothing in
// another container. So each claimant listens on a socket of its own inside the folder, and then tries all the others:
// one that answers is a live rival. Whoever looks last sees the other, so two can never both win.
import { createHash, randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statfsSync,
  symlinkSync,
} from 'node:fs';
import { readdir } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '../../setup-error.ts';

const SOCKET_PATH_BYTES = 100;
const TRIES = 4;
const SOCKET_NAME = /^[0-9a-f]{12}$/;
/** How Linux names NFS and the kinds of SMB. */
const NETWORK_SHARES = [0x6969, 0x517b, 0xff534d42, 0xfe534d42];
/** A socket's name starts with this, which says on which machine it listens. */
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 4);

export type Lock = {
  /** Says what to do with those who connect. Until then they are hung up on. */
  answerWith(answer: (socket: Socket) => void): void;
  release(): Promise<void>;
};

export class FolderInUse extends SetupError {
  readonly #holder: string;

  constructor(folder: string, holder: string) {
    super(`DATA_DIR ${folder} is already in use by another carrom process. Stop that one, or choose another DATA_DIR.`);
    this.#holder = holder;
  }

  connectToHolder(): Promise<Socket> {
    return connectTo(this.#holder);
  }
}

/** The system cuts a long socket path short without a word, so a deep folder is reached through a link. */
async function byShortPath<Value>(path: string, use: (path: string) => Promise<Value>): Promise<Value> {
  if (Buffer.byteLength(path) <= SOCKET_PATH_BYTES) return use(path);
  const scratch = mkdtempSync(join(tmpdir(), 'carrom-'));
  try {
    symlinkSync(dirname(path), join(scratch, 'run'));
    return await use(join(scratch, 'run', basename(path)));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function connectTo(path: string): Promise<Socket> {
  return byShortPath(path, async (short) => {
    const socket = connect(short);
    await once(socket, 'connect');
    return socket;
  });
}

async function isAlive(path: string): Promise<boolean> {
  try {
    (await connectTo(path)).destroy();
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

/** On a network share, another machine's socket never answers here, however alive its process is. */
function removeDead(path: string): void {
  if (!basename(path).startsWith(MACHINE) && NETWORK_SHARES.includes(statfsSync(dirname(path)).type)) {
    throw new SetupError(
      `DATA_DIR is on a network share, and another machine may be using it. If you are sure that none is, delete ${path}.`,
    );
  }
  rmSync(path, { force: true });
}

/** Finds the live sockets other than ours, and clears away those that killed processes left. The folder may be shared. */
async function findRivals(own: string): Promise<string[]> {
  const rivals: string[] = [];
  for (const entry of readdirSync(dirname(own), { withFileTypes: true })) {
    const path = join(dirname(own), entry.name);
    if (path === own || !entry.isSocket() || !SOCKET_NAME.test(entry.name)) continue;
    if (await isAlive(path)) rivals.push(path);
    else removeDead(path);
  }
  return rivals;
}

/** The process that has the folder, where that is plain without claiming it. */
export async function findHolder(folder: string): Promise<FolderInUse | undefined> {
  const sockets = resolve(folder, 'run');
  const [name, ...others] = await readdir(sockets).catch(() => []);
  if (!name || others.length > 0 || !SOCKET_NAME.test(name)) return undefined;
  const path = join(sockets, name);
  return (await isAlive(path)) ? new FolderInUse(folder, path) : undefined;
}

async function claimSocket(server: Server, folder: string): Promise<string> {
  const sockets = join(realpathSync(folder), 'run');
  mkdirSync(sockets, { recursive: true, mode: 0o700 });
  let first: string[] | undefined;
  for (let tries = 1; ; tries++) {
    const own = join(sockets, MACHINE + randomBytes(4).toString('hex'));
    await byShortPath(own, (short) => once(server.listen(short), 'listening'));
    const rivals = await findRivals(own);
    first ??= rivals;
    // Other claimants take a new name at each try, so the one that has stayed is the holder.
    const rival = first.find((path) => rivals.includes(path)) ?? rivals[0];
    // Ours is gone if a rival tried it in the instant before it listened.
    if (!rival && existsSync(own)) {
      // Whoever can connect can take a backup.
      chmodSync(own, 0o600);
      return own;
    }
    rmSync(own, { force: true });
    await once(server.close(), 'close');
    if (rival && tries >= TRIES) throw new FolderInUse(folder, rival);
    // Two that start together may each have seen the other.
    await sleep(randomInt(10, 100));
  }
}

/** Windows has no socket files. A named pipe has one owner, and ends with its process. */
async function claimPipe(server: Server, folder: string): Promise<undefined> {
  const pipe = `\\\\.\\pipe\\carrom-${createHash('sha256').update(realpathSync(folder)).digest('hex').slice(0, 16)}`;
  await once(server.listen(pipe), 'listening').catch(() => Promise.reject(new FolderInUse(folder, pipe)));
}

/** Takes the folder for this process, or throws `FolderInUse`. */
export async function lockFolder(folder: string): Promise<Lock> {
  let answer = (socket: Socket): void => void socket.destroy();
  const callers = new Set<Socket>();
  const server = createServer((socket) => {
    callers.add(socket);
    socket.on('error', () => {}).on('close', () => callers.delete(socket));
    answer(socket);
  }).unref();
  const file = await (process.platform === 'win32' ? claimPipe : claimSocket)(server, folder).catch((error) => {
    server.close();
    throw error;
  });
  return {
    answerWith(given): void {
      answer = given;
    },
    async release(): Promise<void> {
      if (file) rmSync(file, { force: true });
      for (const socket of callers) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
