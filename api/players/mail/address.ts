import { domainToASCII } from 'node:url';
import { z } from 'zod';
import { limit } from '../../core/limits.ts';
import { digest } from '../../core/secrets.ts';

/** An address as a person typed or pasted it, in the one form that is kept; null if it is not one address. */
export function readAddress(typed: string): string | null {
  const plain = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();
  const bare = (/^[^<>@\r\n]*<([^<>]*)>$/.exec(plain)?.[1] ?? plain).replace(/^mailto:/, '');
  const [, local, domain] = /^([\w+'=&#$*/^~-]+(?:\.[\w+'=&#$*/^~-]+)*)@([\p{L}\p{M}\d.-]+)$/u.exec(bare) ?? [];
  const host = domain ? domainToASCII(domain) : '';
  const address = `${local}@${host}`;
  return /^([a-z\d-]+\.)+[a-z][a-z\d-]+$/.test(host) && address.length <= limit.addressCharacters ? address : null;
}

export const addressSchema = z
  .string()
  .max(2 * limit.addressCharacters)
  .refine(
    readAddress,
    `must be one email address of at most ${limit.addressCharacters} characters, such as asha@example.com`,
  )
  .overwrite((typed) => readAddress(typed) ?? typed);

/** Many providers ignore dots, and what follows a plus. Counting by this, no inbox can be flooded under many names. */
export function inboxOf(address: string): string {
  return digest(address.replace(/\+[^@]*|\.(?=.*@)/g, '').replace(/@googlemail\.com$/, '@gmail.com'));
}
