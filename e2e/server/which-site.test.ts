import { chownSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signUp } from '../../harness/players.ts';
import { carrom, spawnServer } from '../../harness/process.ts';
import { clusterUrl, embeddedStorage, emptyStorage, scratchFolder } from '../../harness/storage.ts';

test('every command that reads settings refuses a near miss in the same words, and makes nothing', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, '.env'), 'DATABSE_URL=postgres://carrom@127.0.0.1/carrom\n');
  const commands = ['serve', 'doctor', 'audit', 'backup file.gz', 'restore file.gz', 'admin stats'];
  const env = { HOST: '127.0.0.1', PORT: '0', open_sign_up: 'off' };
  for (const exit of await Promise.all(commands.map((command) => carrom(command.split(' '), env, '', folder)))) {
    expect(exit).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(
        /^DATABSE_URL in \.env .*DATABASE_URL\?.*\nopen_sign_up in the env.*OPEN_SIGN_UP\?.*\n$/,
      ),
    });
  }
  expect(readdirSync(folder)).toEqual(['.env']);
});

test.for([['embedded', embeddedStorage], ...(clusterUrl ? [['PostgreSQL', emptyStorage]] : [])])(
  'the start says which %s database it opened, and whether it made it',
  async ([kind, makeStorage]) => {
    const { DATA_DIR, DATABASE_URL } = await makeStorage();
    const storage = DATA_DIR ? { DATA_DIR } : { DATABASE_URL: DATABASE_URL.replace('@', ':hunter2@') };
    const { host, pathname } = URL.parse(DATABASE_URL) ?? {};
    const which = `the ${kind} database ${DATA_DIR ? `in ${DATA_DIR}` : `"${pathname.slice(1)}" at ${host}`}`;

    const first = await spawnServer(storage);
    await signUp(first.url, 'Asha');
    expect((await first.kill('SIGTERM')).stdout).toContain(`Made a new, empty site: ${which}.`);
    const { stdout } = await (await spawnServer(storage)).kill('SIGTERM');
    expect(stdout).toContain(`Opened ${which}. Players: 1.`);
    expect(stdout).not.toMatch(/new, empty|hunter2/);
  },
);

test('a site in a folder named ~, or just above DATA_DIR, is not passed over for a new one', async () => {
  const [folder, HOME] = [scratchFolder(), scratchFolder()];
  const database = join(folder, '~/carrom/postgres');
  mkdirSync(database, { recursive: true });
  writeFileSync(join(database, 'PG_VERSION'), '19\n');
  const serve = (DATA_DIR) => carrom(['serve'], { HOME, DATA_DIR, HOST: '127.0.0.1', PORT: '0' }, '', folder);
  expect((await serve('~/carrom')).stderr).toContain(`Move that folder to ${HOME}/carrom`);
  expect((await serve(database)).stderr).toContain('Set it to the folder above');
  expect([readdirSync(HOME), readdirSync(database)]).toEqual([[], ['PG_VERSION']]);
});

test.skipIf(process.getuid?.() !== 0)("a command run as root leaves another user's database alone", async () => {
  const DATA_DIR = scratchFolder();
  const database = join(DATA_DIR, 'postgres');
  mkdirSync(database);
  chownSync(database, 1234, 1234);
  expect((await carrom(['backup'], { DATA_DIR })).stderr).toContain("sudo -u '#1234'");
  expect([readdirSync(DATA_DIR), readdirSync(database)]).toEqual([['postgres', 'run'], []]);
});
