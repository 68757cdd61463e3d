// As it comes, PGlite never calls fsync, so a power cut could lose commits that it has acknowledged.
import { fstatSync, fsyncSync } from 'node:fs';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** The parts of Emscripten's file system that are used here. */
type Emscripten = {
  NODEFS: {
    /** Turns Node's error into the errno that PostgreSQL expects. */
    tryFSOperation(operation: () => void): void;
    stream_ops: { fsync?: (stream: { nfd?: number }) => number };
  };
};

/** Windows refuses to sync a folder. Its file system journals the names in one by itself. */
function sync(descriptor: number): void {
  if (process.platform !== 'win32' || !fstatSync(descriptor).isDirectory()) fsyncSync(descriptor);
}

function addFsync(module: unknown): void {
  const { NODEFS } = module as Emscripten;
  NODEFS.stream_ops.fsync = ({ nfd }): number => {
    if (nfd !== undefined) NODEFS.tryFSOperation(() => sync(nfd));
    return 0;
  };
}

class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

const SETTINGS = [
  ...['fsync=on', 'wal_sync_method=fsync', 'min_wal_size=32MB', 'max_wal_size=128MB'],
  // WebAssembly never gives memory back, and the system caches the files anyway.
  ...['shared_buffers=16MB', 'maintenance_work_mem=16MB'],
];

export function durableOptions(folder: string): PGliteOptions {
  const noFsyncFlag = '-F';
  return {
    fs: new SyncingFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== noFsyncFlag),
      ...SETTINGS.flatMap((setting) => ['-c', setting]),
    ],
  };
}
