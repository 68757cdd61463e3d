// The parts of setup that need no machine. e2e/slow has the rest.
import { createHash } from 'node:crypto';
import { parse } from 'dotenv';
import { expect, test } from 'vitest';
import { mayBeRouter } from '../machine/addresses.ts';
import { authorOf, signed } from '../machine/own-files.ts';
import { lineFor } from '../machine/settings-file.ts';
import { parseDomain } from './domain.ts';

test.for([
  [' HTTPS://Carrom.Example.com/ ', 'carrom.example.com'],
  ['carrom.example.com.', 'carrom.example.com'],
  ['कैरम.example', 'xn--11b4cf9g.example'],
])('the domain %j is %s', ([typed, domain]) => {
  expect(parseDomain(typed, false)).toBe(domain);
});

test.for([
  '',
  'a b.example',
  'club.example:8443',
  'club.example/carrom',
  'me@club.example',
  '*.example',
  'a{b}.example',
])('%j is not a domain', (typed) => expect(() => parseDomain(typed, true)).toThrow('is not a domain'));

test.for(['192.168.1.20', 'carrom', 'pi.local'])("%s needs Caddy's own authority", (typed) => {
  expect(() => parseDomain(typed, false)).toThrow('--own-ca');
  expect(parseDomain(typed, true)).toBe(typed);
});

test.for([
  ['203.0.113.10', ['10.0.0.2', '2001:db8::2'], true],
  ['203.0.113.10', ['203.0.113.11', '172.17.0.1'], false],
  ['203.0.113.10', [], false],
  ['192.168.1.9', ['192.168.1.8'], false],
  ['2001:db8::1', ['10.0.0.2'], false],
] as const)('%s may be the router of %j: %s', ([address, own, expected]) => {
  expect(mayBeRouter(address, [...own])).toBe(expected);
});

test("a file is setup's to replace only while nobody has edited it", () => {
  const stock = `Conffiles:\n /etc/x ${createHash('md5').update('stock\n').digest('hex')}`;
  const ours = signed('a\n');
  const texts = ['', 'stock\n', ours, `${ours}b\n`, `b\n${ours}`, 'stock\nb\n'];
  expect(texts.map((text) => authorOf(text, stock))).toEqual([
    'nobody',
    'nobody',
    'setup',
    'edited',
    'edited',
    'foreign',
  ]);
});

test.for(['plain', 'Club #1', "Asha's club", 'a $b "c"', 'கேரம்'])(
  'the setting %j is read as it was written',
  (value) => {
    expect(parse(lineFor('SITE_NAME', value))).toEqual({ SITE_NAME: value });
  },
);
