// For npm run dev: a mail server that passes nothing on, and shows each mail in the terminal and as a page.
import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

/**
 * @param {string} host
 * @param {() => string | undefined} siteUrl
 * @returns {Promise<{ env: Record<string, string>, show: import('vite').Connect.SimpleHandleFunction }>}
 */
export async function catchMail(host, siteUrl) {
  /** @type {string[]} */
  const pages = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const { subject, text, html } = await simpleParser(stream);
      const page = `${siteUrl()}mail/${pages.push(html || '')}`;
      console.log(`\nMail to ${envelope.rcptTo[0].address}: ${subject}\nSee it at ${page}\n\n${text}`);
      done();
    },
  });
  // The server drops its connections when it restarts.
  smtp.on('error', () => {});
  await once(smtp.listen(0, host), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (smtp.server.address());
  return {
    env: { SMTP_URL: `smtp://${host}:${port}`, MAIL_FROM: 'Carrom <carrom@example.test>' },
    show({ url = '' }, response) {
      response.setHeader('Content-Type', 'text/html; charset=utf-8');
      response.end(pages.at(Number(url.slice(1)) - 1) ?? 'There is no such mail yet.');
    },
  };
}
