// A real SMTP server on loopback, which takes mail only over TLS and with its password.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { need } from './programs.ts';
import { type Env, scratchFolder } from './storage.ts';

/** Such as "451 4.7.1 Greylisted", or nothing to go on. */
type Reply = string | undefined;

export type MailServer = {
  /** The settings that send to it, and trust its certificate. */
  env: Env;
  /** What it has taken for an address, oldest first. */
  inbox(address: string): ParsedMail[];
  /** Asked at each step of each mail. */
  react(address: string, step: 'recipient' | 'data'): Reply | Promise<Reply>;
  keep(address: string, raw: Buffer): Promise<void> | void;
  stop(): Promise<void>;
};

const [USER, PASSWORD] = ['carrom@example.test', 'p@ss/word?'];

function makeCertificate(): { key: string; cert: string } {
  const cwd = scratchFolder();
  const words =
    'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 -subj /CN=mail -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert';
  execFileSync(need('openssl') as string, words.split(' '), { cwd, stdio: 'ignore' });
  return { key: readFileSync(join(cwd, 'key'), 'utf8'), cert: readFileSync(join(cwd, 'cert'), 'utf8') };
}

const errorOf = (reply: Reply): Error | null =>
  reply ? Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) }) : null;

/** With `secure` it speaks TLS from the start, and otherwise after STARTTLS. */
export async function startMailServer({ secure = false } = {}): Promise<MailServer> {
  const certificate = makeCertificate();
  const smtp = new SMTPServer({
    ...certificate,
    secure,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      username === USER && password === PASSWORD ? done(null, { user: username }) : done(errorOf('535 Wrong password')),
    onRcptTo: async ({ address }, _session, done) => done(errorOf(await server.react(address, 'recipient'))),
    async onData(stream, { envelope }, done) {
      const pieces = await stream.toArray().catch(() => null);
      if (!pieces) return done(errorOf('451 The message was cut off'));
      const raw = Buffer.concat(pieces);
      const addresses = envelope.rcptTo.map(({ address }) => address);
      const refusal = errorOf(await server.react(addresses[0], 'data'));
      if (!refusal) for (const address of addresses) await server.keep(address, raw);
      done(refusal);
    },
  });
  // A client that is killed, or does not trust it, leaves in the middle.
  smtp.on('error', () => {});
  await once(smtp.listen(0, '127.0.0.1'), 'listening');

  const inboxes = new Map<string, ParsedMail[]>();
  const { port } = smtp.server.address() as AddressInfo;
  const [user, password, ca] = [USER, PASSWORD, certificate.cert].map(encodeURIComponent);
  const server: MailServer = {
    env: {
      SMTP_URL: `smtp${secure ? 's' : ''}://${user}:${password}@127.0.0.1:${port}?tls.ca=${ca}`,
      MAIL_FROM: 'Carrom <carrom@example.test>',
    },
    inbox: (address) => inboxes.get(address) ?? (inboxes.set(address, []).get(address) as ParsedMail[]),
    react: () => undefined,
    keep: async (address, raw) => void server.inbox(address).push(await simpleParser(raw, { skipHtmlToText: true })),
    stop: () => new Promise((resolve) => smtp.close(resolve)),
  };
  return server;
}

/** As the reference promises: the first number of six or more digits in its text. */
export const codeIn = ({ text }: ParsedMail): string => /\d{6,}/.exec(text ?? '')?.[0] ?? '';

/** The links that give a seat, in their order. */
export const linksIn = ({ text }: ParsedMail): URL[] =>
  (text?.match(/^http\S+\/t\/\S+$/gm) ?? []).map((link) => new URL(link));
