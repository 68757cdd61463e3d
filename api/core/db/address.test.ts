import { expect, test } from 'vitest';
import { readAddress } from './address.ts';

const read = (options) => readAddress('DATABASE_URL', `postgres://carrom@127.0.0.1/carrom?${options}`);

test.for(['sslMode', 'ssl_mode', 'ssl-mode', 'sslmod', 'sslmdoe'])(
  '%s is refused, and does not leave TLS off',
  (key) => {
    expect(() => read(`${key}=require`)).toThrow(`has an option ${key}. Write it as sslmode`);
  },
);

test('other options are passed over', () => {
  expect(read('sslmode=require&sslsni=1&gssencmode=disable&pgbouncer=true').client.ssl).toMatchObject({
    rejectUnauthorized: true,
  });
});
