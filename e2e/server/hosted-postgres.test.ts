// PostgreSQL as hosts hand it out. Each set-up either plays, with news and with the right times, or is refused in a line.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { POSTGRES_MAJOR } from '../../api/core/db/embedded/open.ts';
import { SetupError } from '../../api/core/setup-error.ts';
import { shoot, startMatch } from '../../harness/players.ts';
import { startPooler } from '../../harness/pooler.ts';
import { createDatabase, query, startCluster } from '../../harness/postgres.ts';
import { carrom } from '../../harness/process.ts';
import { need } from '../../harness/programs.ts';
import { startServer } from '../../harness/server.ts';
import { listen } from '../../harness/sockets.ts';
import { clusterUrl, embeddedStorage, scratchFolder } from '../../harness/storage.ts';

const [pgbouncer, openssl] = [need('pgbouncer'), need('openssl')];
const nameOf = (url) => new URL(url).pathname.slice(1);

async function expectToPlay(env, direct) {
  const server = await startServer(env);
  try {
    const { id, asha, ben } = await startMatch(server.url);
    const socket = await listen(ben, id);
    const { hash } = await shoot(asha, id);
    await expect.poll(() => socket.heard('action')).toMatchObject([{ hash }]);
    expect((await asha.patch('/api/me', { name: 'आशा 🎯' }).expect(200)).body.player.name).toBe('आशा 🎯');
    await asha.get('/readyz').expect(200);
    const [{ made }] = await query(direct, 'SELECT created_at AS made FROM public.matches WHERE id = $1', [id]);
    expect(Math.abs(Date.now() - made)).toBeLessThan(600_000);
    expect(await server.context.prisma.$queryRaw`SHOW statement_timeout`).toEqual([{ statement_timeout: '8s' }]);
    expect(await server.context.prisma.$queryRaw`SHOW jit`).toEqual([{ jit: 'off' }]);
  } finally {
    await server.stop();
  }
}

async function expectToPlayInACrowd(DATABASE_URL) {
  const server = await startServer({ DATABASE_URL });
  try {
    const play = async () => {
      const { id, asha } = await startMatch(server.url);
      await shoot(asha, id);
    };
    const outcomes = await Promise.allSettled(Array.from({ length: 20 }, play));
    expect(outcomes.filter(({ status }) => status === 'rejected')).toEqual([]);
  } finally {
    await server.stop();
  }
}

async function expectRefusal(env, advice) {
  const error = await startServer(env).then(
    (server) => server.stop(),
    (error) => error,
  );
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toMatch(advice);
  expect(error.message).not.toMatch(/\n|hunter2/);
}

describe.skipIf(!clusterUrl || !pgbouncer)('behind PgBouncer, on a server in India', () => {
  async function pooled(settings) {
    const direct = await createDatabase(clusterUrl);
    const { url, stop } = await startPooler(pgbouncer, direct, settings);
    onTestFinished(stop);
    return { url, direct };
  }

  test.for([{}, { ignore_startup_parameters: 'options,extra_float_digits' }])('by session, with %o', async (more) => {
    const { url, direct } = await pooled({ pool_mode: 'session', ...more });
    await expectToPlay({ DATABASE_URL: `${url}?options=-c%20work_mem%3D5MB&lock_timeout=9000` }, direct);
  });

  test('with fewer sessions than the pool would open, requests share those that it has', async () => {
    const { url } = await pooled({ pool_mode: 'session', default_pool_size: 5 });
    await expectToPlayInACrowd(url);
  });

  test.for([
    { pool_mode: 'transaction' },
    { pool_mode: 'transaction', server_round_robin: 1 },
    { pool_mode: 'statement' },
  ])('with %o it needs DIRECT_URL', async (settings) => {
    const { url: DATABASE_URL, direct } = await pooled(settings);
    // So that it has two sessions to hand out.
    await Promise.all([1, 2].map(() => query(DATABASE_URL, 'SELECT pg_sleep(0.1)')));
    await expectRefusal({ DATABASE_URL }, /^DATABASE_URL leads to a transaction pooler: set DIRECT_URL/);
    await expectRefusal({ DATABASE_URL, DIRECT_URL: DATABASE_URL }, /^DIRECT_URL leads to a transaction pooler/);
    await expectRefusal({ DATABASE_URL, DIRECT_URL: clusterUrl }, /different databases/);
    await expectToPlay({ DATABASE_URL, DIRECT_URL: direct }, direct);
  });

  test('the command prints a refusal with no stack', async () => {
    const { url } = await pooled({ pool_mode: 'transaction' });
    const exit = await carrom(['serve'], { DATABASE_URL: url, HOST: '127.0.0.1', PORT: '0' });
    expect(exit).toMatchObject({ code: 1, stderr: expect.stringMatching(/^DATABASE_URL leads to [^\n]*\n$/) });
  });
});

describe.skipIf(!clusterUrl || !openssl)('options in the URL, on a server with a self-signed certificate', () => {
  let cluster;
  let files;
  beforeAll(async () => {
    cluster = await startCluster(need('postgres'));
    const [{ data_directory: folder }] = await query(cluster.url, 'SHOW data_directory');
    files = { folder, cert: join(folder, 'server.crt'), key: join(folder, 'server.key'), pfx: join(folder, 'id.p12') };
    const run = (words) => execFileSync(openssl, words.split(' '), { cwd: folder, stdio: 'ignore', ...cluster.owner });
    run(
      'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=postgres -addext subjectAltName=IP:127.0.0.1,DNS:localhost -keyout server.key -out server.crt',
    );
    run('pkcs12 -export -in server.crt -inkey server.key -passout pass:hunter2 -out id.p12');
    await query(cluster.url, 'CREATE DATABASE by_cert');
    const rules = 'local all all trust\nhostssl by_cert all 127.0.0.1/32 cert\nhost postgres all 127.0.0.1/32 trust\n';
    writeFileSync(join(folder, 'pg_hba.conf'), rules);
    await cluster.crash();
    await cluster.start({ ssl: 'on', ssl_ca_file: 'server.crt', unix_socket_directories: folder });
  });
  afterAll(() => cluster.remove());

  const filled = (url) => url.replace(/\{(\w+)\}/g, (_, name) => files[name]);

  test.for([
    'sslmode=no-verify',
    'ssl=no-verify',
    'sslmode=require&uselibpqcompat=true',
    'sslmode=verify-ca&uselibpqcompat=true&sslrootcert={cert}',
    'sslmode=verify-full&sslrootcert={cert}&channel_binding=require',
    'sslmode=require&sslaccept=accept_invalid_certs',
    'sslmode=require&sslcert={cert}&sslaccept=strict',
    'sslmode=disable&socket_timeout=3&connect_timeout=10&pool_timeout=10&connection_limit=1&pgbouncer=true&schema=public' +
      '&statement_cache_size=0&max_connection_lifetime=60&application_name=carrom&query_timeout=5000&client_encoding=utf8',
    'host={folder}',
  ])('%s', (options) => expectToPlay({ DATABASE_URL: filled(`${cluster.url}?${options}`) }, cluster.url));

  test.for(['sslcert={cert}&sslkey={key}', 'sslidentity={pfx}&sslpassword=hunter2'])('a client with %s', (options) => {
    const base = `${cluster.url.replace(/postgres$/, 'by_cert')}?sslrootcert={cert}`;
    return expectToPlay({ DATABASE_URL: filled(`${base}&${options}`) }, filled(`${base}&sslcert={cert}&sslkey={key}`));
  });

  test.for([
    ['sslmode=require', /self.signed certificate; add sslrootcert=FILE .* or sslmode=no-verify/],
    ['sslmode=verify-full&sslrootcert=system', /self.signed certificate/],
    ['sslrootcert=/no/such/file', /names a file for sslrootcert that cannot be read/],
    ['sslmode=on', /must have an sslmode among/],
    ['port=99999', /must have at most 65535 for port/],
    ['connect_timeout=99999999999', /must have at most \d+ for connect_timeout/],
    ['schema=other', /must not name a schema/],
    ['options=-c%20no_such=1', /no_such/],
  ])('%s is refused', ([options, advice]) => expectRefusal({ DATABASE_URL: `${cluster.url}?${options}` }, advice));
});

describe.skipIf(!clusterUrl)('roles and databases', () => {
  test('sslmode=prefer does without TLS where there is none, and require does not', async () => {
    const url = await createDatabase(clusterUrl);
    await expectToPlay({ DATABASE_URL: `${url}?sslmode=prefer` }, url);
    await expectRefusal({ DATABASE_URL: `${url}?sslmode=require` }, /write sslmode=disable/);
    await expectRefusal({ DATABASE_URL: url.replace('@', ':hunter2#/@') }, /write # as %23/);
    await expectRefusal({ DATABASE_URL: `${url}_not` }, /create it first/);
  });

  test('a role that cannot make tables, or use them, is told what to grant; one that can use them is enough', async () => {
    const [owner, role] = [await createDatabase(clusterUrl), `role_${randomUUID().slice(0, 8)}`];
    await query(owner, `CREATE ROLE ${role} LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC`);
    const env = { DATABASE_URL: owner.replace('postgres@', `${role}@`) };
    await expectRefusal(env, `GRANT ALL ON SCHEMA public TO "${role}"`);
    await expectToPlay({ DATABASE_URL: owner }, owner);
    await expectRefusal(env, `ON ALL TABLES IN SCHEMA public TO "${role}"`);
    await query(owner, `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO "${role}"`);
    await expectToPlay(env, owner);
    // As after the owner has run an upgrade that adds a table.
    await query(owner, `REVOKE ALL ON messages FROM "${role}"`);
    await expectRefusal(env, `ON ALL TABLES IN SCHEMA public TO "${role}"`);
  });

  test('a role that is allowed few connections shares them', async () => {
    const [owner, role] = [await createDatabase(clusterUrl), `role_${randomUUID().slice(0, 8)}`];
    await query(owner, `CREATE ROLE ${role} LOGIN CONNECTION LIMIT 4; GRANT ALL ON SCHEMA public TO ${role}`);
    await expectToPlayInACrowd(owner.replace('postgres@', `${role}@`));
  });

  test('a changed search_path, date style or isolation makes no difference', async () => {
    const url = await createDatabase(clusterUrl);
    await query(url, 'CREATE SCHEMA other');
    for (const setting of [
      'search_path = other',
      'datestyle = German',
      'default_transaction_isolation = serializable',
    ]) {
      await query(clusterUrl, `ALTER DATABASE ${nameOf(url)} SET ${setting}`);
    }
    await expectToPlay({ DATABASE_URL: url }, `${url}?options=-c%20datestyle%3DISO`);
    await query(url, 'DROP SCHEMA public CASCADE');
    await expectRefusal({ DATABASE_URL: url }, /CREATE SCHEMA public/);
  });

  test("another program's tables, a replica and an encoding that cannot hold every name are refused", async () => {
    const url = await createDatabase(clusterUrl);
    await query(url, 'CREATE TABLE players ()');
    await expectRefusal({ DATABASE_URL: url }, /a database of its own/);
    await query(url, `ALTER DATABASE ${nameOf(url)} SET default_transaction_read_only = on`);
    await expectRefusal({ DATABASE_URL: url }, /is read-only/);
    for (const encoding of ['latin1', 'sql_ascii']) {
      await query(clusterUrl, `CREATE DATABASE ${nameOf(url)}${encoding} ENCODING '${encoding}' TEMPLATE template0`);
    }
    await expectRefusal({ DATABASE_URL: `${url}latin1` }, /is in LATIN1.*ENCODING 'UTF8'/);
    await expectToPlay({ DATABASE_URL: `${url}sql_ascii` }, `${url}sql_ascii`);
  });
});

test("an embedded database from another major version is refused untouched, and ours is the one that's expected", async () => {
  const DATA_DIR = scratchFolder();
  mkdirSync(join(DATA_DIR, 'postgres'));
  writeFileSync(join(DATA_DIR, 'postgres/PG_VERSION'), '16\n');
  await expectRefusal({ DATA_DIR }, /made by PostgreSQL 16.*"carrom backup"/);

  const server = await startServer(embeddedStorage());
  await server.stop();
  expect(readFileSync(join(server.env.DATA_DIR, 'postgres/PG_VERSION'), 'utf8')).toBe(`${POSTGRES_MAJOR}\n`);
});
