import { expect, test } from 'vitest';
import { refusesAddress } from './send.ts';

test.each([
  ['RCPT TO', '550 5.1.1 <sender@inbox.test>: Recipient address rejected: User unknown in relay recipient table', true],
  ['RCPT TO', '550 5.1.0 Address rejected', true],
  ['RCPT TO', '550 Unrouteable address', true],
  ['DATA', '550 No such user', true],
  ['RCPT TO', '550 5.1.0 <us@site.test>: Sender address rejected: User unknown in virtual mailbox table', false],
  ['RCPT TO', '550 Access denied - Invalid HELO name', false],
  ['RCPT TO', '554 Client host [127.0.0.1] blocked', false],
  ['RCPT TO', '553 From address not verified', false],
  ['RCPT TO', '550 site.test has exceeded the most mails for an hour', false],
  ['DATA', '550 Administrative prohibition', false],
  ['MAIL FROM', '550 5.1.1 User unknown', false],
  ['AUTH PLAIN', '535 Wrong password', false],
])('after %s, whether "%s" is about the reader: %s', (command, response, expected) => {
  const error = Object.assign(new Error(response), { command, response, responseCode: Number(response.slice(0, 3)) });
  expect(refusesAddress(error)).toBe(expected);
});
