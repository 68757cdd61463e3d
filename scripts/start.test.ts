import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../api/core/package.ts';
import { scratchFolder } from '../harness/storage.ts';

test.skipIf(process.platform === 'win32')(
  "a first start shows a step's output only if it fails, and then all of it",
  () => {
    const clone = scratchFolder();
    for (const path of ['scripts/start.mjs', 'scripts/setup.mjs', 'cli/node-version.mjs', 'package-lock.json']) {
      cpSync(packageFile(path), join(clone, path));
    }
    writeFileSync(join(clone, 'npm'), '#!/bin/sh\necho added 500 packages; echo npm warn EBADENGINE >&2', {
      mode: 0o755,
    });
    writeFileSync(
      join(clone, 'scripts/build.mjs'),
      "console.log('one'); console.error('two'); console.log('three'); process.exit(3)",
    );

    const started = spawnSync(process.execPath, ['scripts/start.mjs'], {
      cwd: clone,
      env: { PATH: clone },
      encoding: 'utf8',
    });
    expect(started).toMatchObject({
      status: 3,
      stdout: 'Installing dependencies...\nBuilding the server and the app...\n',
      stderr: 'one\ntwo\nthree\n\nBuilding the server and the app failed: it ended with code 3.\n',
    });
  },
);
