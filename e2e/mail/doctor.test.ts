import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseSettings } from '../../api/core/settings.ts';
import { checkMail } from '../../cli/doctor/mail.ts';
import { type MailServer, startMailServer } from '../../harness/mail-server.ts';
import { freePort } from '../../harness/ports.ts';
import { carrom } from '../../harness/process.ts';
import { scratchFolder } from '../../harness/storage.ts';

let smtp: MailServer;
beforeAll(async () => {
  smtp = await startMailServer({ secure: true });
});
afterAll(() => smtp.stop());

async function said(change: (url: string) => string): Promise<string> {
  const [{ level, text }] = await checkMail(
    parseSettings({ ...smtp.env, SMTP_URL: change(smtp.env.SMTP_URL ?? '') }),
    {},
  );
  return `${level}: ${text}`;
}

test('the doctor signs in, and sends a test only when asked', async () => {
  expect(await said(String)).toMatch(/^ok/);
  const env = { ...smtp.env, DATA_DIR: scratchFolder() };
  const { code, stdout } = await carrom(['doctor', '--mail-to', 'me@inbox.test'], env);
  expect([code, stdout]).toEqual([0, expect.stringContaining('took a test for me@inbox.test')]);
  expect(smtp.inbox('me@inbox.test')).toHaveLength(1);
});

test('it names a wrong password, a certificate that is not trusted, and a closed port', async () => {
  const port = await freePort();
  expect(await said((url) => url.replace('word', 'ward'))).toMatch(/^fault.*Check the user and the password/);
  expect(await said((url) => url.split('?')[0])).toMatch(/^fault.*NODE_EXTRA_CA_CERTS/);
  expect(await said((url) => url.replace(/:\d+\?/, `:${port}?`))).toMatch(/^fault.*ECONNREFUSED/);
});

test.each([
  [{ MAIL_FROM: '' }, 'must be set together'],
  [{ MAIL_FROM: 'Carrom' }, 'MAIL_FROM must be one address'],
  [{ SMTP_URL: 'smtps://me:12/34@127.0.0.1' }, 'in the password as'],
  [{ SMTP_URL: 'smtps://me:100%@127.0.0.1' }, 'in the password as'],
])('%j is refused', (change, cause) => expect(() => parseSettings({ ...smtp.env, ...change })).toThrow(cause));
