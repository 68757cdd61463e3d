import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSettings } from '../../api/core/settings.ts';
import { checkPublicAddress, checkPushSubject } from '../../cli/doctor/public-address.ts';
import { checkStorage } from '../../cli/doctor/storage.ts';
import { checkWebhook } from '../../cli/doctor/webhook.ts';
import { createDatabase, query } from '../../harness/postgres.ts';
import { carrom } from '../../harness/process.ts';
import { clusterUrl, scratchFolder } from '../../harness/storage.ts';
import { startReceiver, WEBHOOK_SECRET } from '../../harness/webhook-receiver.ts';
import { useNodes } from '../live/testing/nodes.ts';

const nodes = useNodes(1);

const said = async (check, env) =>
  (await check(parseSettings(env))).map(({ level, about, text }) => `${level} ${about}: ${text}`).join('\n');

test('the command exits 0 on notes and 1 on a fault, and makes nothing', async () => {
  const DATA_DIR = scratchFolder();
  const [fresh, faulty] = await Promise.all([
    carrom(['doctor'], { DATA_DIR }),
    carrom(['doctor'], { ...nodes.first.env, PUBLIC_URL: nodes.first.url, TRUST_PROXY: '1' }),
  ]);
  expect(fresh).toMatchObject({
    code: 0,
    stderr: '',
    stdout: expect.stringMatching(/will be made.*MB is free.*Faults: 0/s),
  });
  expect(readdirSync(DATA_DIR)).toEqual([]);
  expect(faulty).toMatchObject({
    code: 1,
    stderr: '',
    stdout: expect.stringMatching(/FAULT Proxies: .*TRUST_PROXY=0/),
  });
});

test('with --json it prints only its findings, and exits the same way', async () => {
  const { code, stdout } = await carrom(['doctor', '--json'], {
    ...nodes.first.env,
    VAPID_SUBJECT: 'mailto:me@localhost',
  });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    faults: 1,
    findings: expect.arrayContaining([{ level: 'fault', about: 'Push subject', text: expect.stringMatching(/Apple/) }]),
  });
});

test('an embedded database of another version, or under a file, is a fault', async () => {
  const DATA_DIR = scratchFolder();
  mkdirSync(join(DATA_DIR, 'postgres'));
  writeFileSync(join(DATA_DIR, 'postgres/PG_VERSION'), '16\n');
  expect(await said(checkStorage, { DATA_DIR })).toMatch(/^fault Database: .*PostgreSQL 16/);
  expect(await said(checkStorage, { DATA_DIR: join(DATA_DIR, 'postgres/PG_VERSION') })).toMatch(/^fault.*Cannot write/);
});

test.skipIf(!clusterUrl)('PostgreSQL is looked at, and not migrated', async () => {
  expect(await said(checkStorage, nodes.first.env)).toMatch(/^ok Database: .*up to date.\nok Disk/);
  const DATABASE_URL = await createDatabase(clusterUrl);
  expect(await said(checkStorage, { DATABASE_URL })).toMatch(/^note Database: A new, empty site/);
  expect(await query(DATABASE_URL, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  expect(await said(checkStorage, { DATABASE_URL: `${DATABASE_URL}_not` })).toMatch(/^fault.*create it first/);

  await query(DATABASE_URL, 'CREATE ROLE patient LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC');
  const asPatient = { DATABASE_URL: DATABASE_URL.replace('//postgres', '//patient') };
  expect(await said(checkStorage, asPatient)).toMatch(/^fault.*GRANT ALL ON SCHEMA public TO "patient"/);
});

test('a proxy is counted, and found out if it drops sockets or leads elsewhere', async () => {
  let status = 0;
  let forwardedFor = '198.51.100.7';
  const proxy = createServer((incoming, outgoing) => {
    if (status) return outgoing.writeHead(status, { Location: nodes.first.url }).end();
    const headers = { 'X-Forwarded-For': forwardedFor };
    request(nodes.first.url + incoming.url, { headers }, (answer) => answer.pipe(outgoing)).end();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const PUBLIC_URL = `http://127.0.0.1:${proxy.address().port}`;
  expect(await said(checkPublicAddress, { PUBLIC_URL })).toMatch(/^fault.*Upgrade.*\nok Proxies/);
  // A second proxy, on another machine.
  forwardedFor += ', 192.0.2.1';
  expect(await said(checkPublicAddress, { PUBLIC_URL })).toMatch(/\nfault.*Set TRUST_PROXY=2/);
  expect(await said(checkPublicAddress, { PUBLIC_URL, TRUST_PROXY: '2' })).toMatch(/\nok Proxies/);
  status = 308;
  expect(await said(checkPublicAddress, { PUBLIC_URL })).toMatch(/^fault.*308.*where it leads/);
  proxy.close().closeAllConnections();
  expect(await said(checkPublicAddress, { PUBLIC_URL })).toMatch(/^fault.*Cannot reach/);
  expect(await said(checkPublicAddress, { PUBLIC_URL: nodes.first.url })).toMatch(/^note.*https.*\nok Proxies/);
});

test.for([
  ['ok', { PUBLIC_URL: 'https://carrom.example' }],
  ['ok', { VAPID_SUBJECT: 'mailto:me@carrom.example' }],
  ['note', { PUBLIC_URL: 'https://localhost' }],
  ['fault', { VAPID_SUBJECT: 'mailto:me@localhost' }],
  ['fault', { VAPID_SUBJECT: 'https://localhost:3000' }],
])('the push subject is %s with %o', ([level, env]) => {
  expect(checkPushSubject(parseSettings(env))).toMatchObject([{ level }]);
});

test('the webhook is sent a signed test event, and a refusal is explained', async () => {
  const receiver = await startReceiver();
  const env = { WEBHOOK_URL: receiver.url, WEBHOOK_SECRET };
  expect(await said(checkWebhook, env)).toMatch(/^ok/);
  expect(receiver.deliveries).toMatchObject([{ event: { type: 'test' } }]);
  receiver.script.push({ status: 401 }, { status: 410 });
  expect(await said(checkWebhook, env)).toMatch(/^fault.*same WEBHOOK_SECRET/);
  expect(await said(checkWebhook, env)).toMatch(/^fault.*pauses all events/);
  await receiver.stop();
  expect(await said(checkWebhook, env)).toMatch(/^fault.*Cannot reach/);
});
