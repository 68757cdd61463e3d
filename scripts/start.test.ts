import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../api/core/package.ts';
import { scratchFolder } from '../harness/storage.ts';

/** Its one dependency looks installed, as it does half way through an install. */
function cloneWithNpm(script: string): string {
  const clone = scratchFolder();
  for (const path of ['scripts/start.mjs', 'scripts/setup.mjs', 'cli/node-version.mjs']) {
    cpSync(packageFile(path), join(clone, path));
  }
  const packages = { '': { dependencies: { one: '1' } }, 'node_modules/one': { version: '1' } };
  writeFileSync(join(clone, 'package-lock.json'), JSON.stringify({ packages }));
  mkdirSync(join(clone, 'node_modules/one'), { recursive: true });
  writeFileSync(join(clone, 'node_modules/one/package.json'), '{ "version": "1" }');
  writeFileSync(join(clone, 'npm'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  return clone;
}

test.skipIf(process.platform === 'win32')(
  "a first start shows a step's output only if it fails, and then all of it",
  () => {
    const clone = cloneWithNpm('echo added 500 packages; echo npm warn EBADENGINE >&2');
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

test.skipIf(process.platform === 'win32')('Ctrl-C during the install leaves no npm running', () => {
  const clone = cloneWithNpm("trap '' INT; echo $$ > pid; kill -INT $PPID; exec /bin/sleep 20");
  const started = spawnSync(process.execPath, ['scripts/start.mjs'], {
    cwd: clone,
    env: { PATH: clone },
    encoding: 'utf8',
  });
  expect(started).toMatchObject({ status: 130, stdout: 'Installing dependencies...\n', stderr: '' });
  expect(() => process.kill(Number(readFileSync(join(clone, 'pid'), 'utf8')), 0)).toThrow('ESRCH');
});
