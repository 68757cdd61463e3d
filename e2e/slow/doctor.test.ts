import { expect, onTestFinished, test } from 'vitest';
import { parseSettings } from '../../api/core/settings.ts';
import { checkCalls } from '../../cli/doctor/calls.ts';
import { freePort } from '../../harness/ports.ts';
import { need } from '../../harness/programs.ts';
import { startRelay, TURN_SECRET } from '../../harness/relay.ts';

const turnserver = need('turnserver');

const said = async (ICE_SERVERS, secret = TURN_SECRET) =>
  (await checkCalls(parseSettings({ ICE_SERVERS, TURN_SECRET: secret })))
    .map(({ level, about, text }) => `${level} ${about}: ${text}`)
    .join('\n');

test.skipIf(!turnserver)('the doctor tries coturn over UDP and TCP, and names a wrong secret or port', async () => {
  const { at, stop } = await startRelay(turnserver);
  onTestFinished(stop);
  const open = `stun:${at},turn:${at},turn:${at}?transport=tcp`;
  expect(await said(open)).toMatch(/^ok STUN.*\nok TURN.*\nok TURN.*$/);
  expect(await said(open, 'another')).toMatch(/^ok.*(\nfault.*TURN_SECRET.*){2}$/);
  const port = await freePort();
  expect(await said(`stun:127.0.0.1:${port},turns:127.0.0.1:${port}`)).toMatch(/^fault.*UDP port.*\nfault.*TCP port/);
});
