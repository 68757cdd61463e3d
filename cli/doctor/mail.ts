import type { Settings } from '../../api/core/settings.ts';
import { Mailer } from '../../api/notifications/mail/mailer.ts';
import type { SmtpError } from '../../api/notifications/mail/send.ts';
import { readAddress } from '../../api/players/mail/address.ts';
import { type Finding, findingsAbout, WAIT_MS } from './finding.ts';

const mail = findingsAbout('Mail');

const TEST = { subject: 'A test from Carrom Anytime', text: 'This is from carrom doctor. Your site can send mail.\n' };

function adviceFor({ code, command, message }: SmtpError): string {
  if (code === 'EAUTH') return 'Check the user and the password in SMTP_URL';
  if (command === 'MAIL FROM') return 'Check that SMTP_URL has a password, and that its user may send as MAIL_FROM';
  if (code === 'EENVELOPE' || code === 'EMESSAGE') return 'Check that address, and that you may send as MAIL_FROM';
  if (/certificate/i.test(message))
    return 'Use the name on its certificate, or trust its authority by NODE_EXTRA_CA_CERTS';
  return 'Check the host and the port in SMTP_URL: smtps:// is usually 465, and smtp:// 587';
}

export async function checkMail(settings: Settings, { mailTo }: { mailTo?: string }): Promise<Finding[]> {
  if (!settings.SMTP_URL) {
    const text = 'None is sent, so a player without push hears nothing. Set SMTP_URL and MAIL_FROM.';
    return [mailTo === undefined ? mail.note(text) : mail.fault(text)];
  }
  const address = mailTo === undefined ? undefined : readAddress(mailTo);
  if (address === null) return [mail.fault('--mail-to must be one email address.')];
  // Some servers keep a newcomer waiting on purpose.
  const mailer = new Mailer(settings, 3 * WAIT_MS);
  try {
    await mailer.verify();
    if (!address) return [mail.ok('The server takes our connection. To send a test, add --mail-to ADDRESS.')];
    await mailer.send({ ...TEST, to: { name: '', address } });
    return [mail.ok(`The server took a test for ${address}. See that it arrives, and not as spam.`)];
  } catch (error) {
    const fault = error as SmtpError;
    return [mail.fault(`Cannot send by SMTP_URL (${fault.message.trim()}). ${adviceFor(fault)}.`)];
  } finally {
    await mailer.stop();
  }
}
