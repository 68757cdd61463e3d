import { expect, test } from 'vitest';
import { judgeCertificate } from './certificate.ts';

const certificate = {
  issuer: { O: 'Acme' },
  valid_from: 'Jan  1 00:00:00 2027 GMT',
  valid_to: 'Apr  1 00:00:00 2027 GMT',
};

test.for([
  ['2027-03-05', 'ok', 'Acme signed it on 2027-01-01 00:00 UTC, and it runs out on 2027-04-01 00:00 UTC.'],
  ['2027-03-20', 'fault', 'should have been renewed'],
  ['2027-04-02', 'fault', 'ran out'],
])('on %s a certificate of 90 days is judged %s', ([day, level, text]) => {
  expect(judgeCertificate(certificate, Date.parse(day))).toMatchObject({ level, text: expect.stringContaining(text) });
});
