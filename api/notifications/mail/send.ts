// What the mail server's answer means.
import type { SendMailOptions } from 'nodemailer';
import { SECOND } from '../../core/clock.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import type { MailContext, Mailer } from './mailer.ts';

export type Sending = MailContext & { mailer: Mailer };

/** Longer than a mail can take, so that it is sent twice only if its node died. */
export const MAIL_LEASE_MS = (limit.mailSeconds + 5) * SECOND;

export type SmtpError = Error & { code?: string; command?: string; response?: string; responseCode?: number };

const detailOf = ({ response = '' }: SmtpError): string | undefined => /^\d{3}[ -](\d\.\d+\.\d+)\b/.exec(response)?.[1];

const ABOUT_US =
  /\b(relay|sender|from\b|authenticat|log ?in|quota|limit|exceeded|spam|block|blacklist|helo|ehlo|ip\b|client|verif(y|ied) (your )?domain)/i;
const ABOUT_READER = /\b(recipient|mailbox|user|no such)\b/i;

/**
 * Whether the address itself is refused for good. A 5xx may as well be about our password, sender or quota, and then it
 * would come for every address: those mails are kept until the operator has mended it.
 */
export function refusesAddress(error: SmtpError): boolean {
  const { command, response = '', responseCode = 0 } = error;
  const codes = { 'RCPT TO': [501, 550, 551, 553, 554, 556], DATA: [550, 551, 553] }[command ?? ''];
  if (!codes?.includes(responseCode)) return false;
  const detail = detailOf(error) ?? '5.0.0';
  const words = response.replace(/\S+@\S+/g, '');
  if (/^5\.(1\.([1-6]|10)|2\.1)$/.test(detail)) return !/\bsender\b/i.test(words);
  // These two say nothing of whose address is meant. Postfix refuses our sender with 5.1.0, in answer to the recipient.
  if (!['5.0.0', '5.1.0'].includes(detail) || ABOUT_US.test(words)) return false;
  return command === 'RCPT TO' || ABOUT_READER.test(words);
}

export async function sendMail(
  { prisma, mailer }: Sending,
  address: string,
  mail: SendMailOptions,
): Promise<JobResult> {
  const error = await mailer.send({ ...mail, to: { name: '', address } }).catch((fault: SmtpError) => fault);
  if (!error) return { result: 'sent' };
  // This is logged, and the server's own words would quote the address.
  const reason = [error.code ?? error.name, error.command, detailOf(error)].filter(Boolean).join(' ');
  const status = error.responseCode || null;
  if (!refusesAddress(error)) return { result: 'failed', status, reason, retryAfterMs: 0 };
  await prisma.mailbox.updateMany({ where: { address }, data: { refused: true } });
  return { result: 'refused', status, reason };
}
