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

/**
 * Whether the address itself is refused for good. A 5xx may as well be about our password, sender or quota, and then it
 * would come for every address: those mails are kept until the operator has mended it.
 */
export function refusesAddress(error: SmtpError): boolean {
  const { command, response = '', responseCode = 0 } = error;
  const codes = { 'RCPT TO': [501, 550, 551, 553, 554, 556], DATA: [550, 551, 553] }[command ?? ''];
  if (!codes?.includes(responseCode)) return false;
  const detail = detailOf(error) ?? '5.0.0';
  if (detail !== '5.0.0') return /^5\.(1\.([0-6]|10)|2\.1)$/.test(detail);
  return !/\b(relay|sender|authenticat|quota|spam)/i.test(response.replace(/\S+@\S+/g, ''));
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
