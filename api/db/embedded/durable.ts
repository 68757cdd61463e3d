// As it comes, PGlite never calls fsync, so a power cut could lose commits that it has acknowledged.
import { fsyncSync } from 'node:fs';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

type Emscripten = { NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } };

function addFsync(module: unknown): void {
  (module as Emscripten).NODEFS.stream_ops.fsync = (stream): number => {
    if (stream.nfd !== undefined) fsyncSync(stream.nfd);
    return 0;
  };
}

class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } };
  }
}

export function durableOptions(folder: string): PGliteOptions {
  const noFsyncFlag = '-F';
  return {
    fs: new SyncingFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== noFsyncFlag),
      ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
    ],
  };
}
