import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../harness/storage.ts';
import { writeAppFolder } from '../../scripts/package/app-folder.ts';
import { releaseFixture } from '../slow/testing/site.ts';

test('the folder that the Debian package and the container hold has all that the command loads', () => {
  const [app, cwd] = [scratchFolder(), scratchFolder()];
  writeAppFolder(app);
  const carrom = (...args) =>
    execFileSync(process.execPath, [join(app, 'dist/cli/main.js'), ...args], { cwd, env: {}, encoding: 'utf8' });
  writeFileSync(join(cwd, 'old.gz'), releaseFixture('1.1.backup.gz'));
  carrom('restore', 'old.gz');
  expect(carrom('audit')).toMatch(/Matches replayed: [1-9]\d*\. Differing: 0\./);
});
