// What a link points at travels in the link itself, sealed, so that making one writes nothing.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Queries } from './db/queries.ts';

/** AES key wrap (RFC 3394): the same bytes always give the same token, which hides them and cannot be altered. */
const CIPHER = 'id-aes256-wrap';
const CHECK = Buffer.alloc(8, 0xa6);

/** A new key would kill every link that has been sent, so the first that any node makes is kept, and backed up. */
export async function loadLinkSecret(queries: Queries): Promise<Buffer> {
  const data = { name: 'links', value: randomBytes(32).toString('base64') };
  await queries.secret.createMany({ data, skipDuplicates: true });
  return Buffer.from(
    (await queries.secret.findUniqueOrThrow({ where: { name: data.name } })).value as string,
    'base64',
  );
}

/** `bytes` are a multiple of eight, and at least sixteen. */
export function seal(secret: Buffer, bytes: Buffer): string {
  const cipher = createCipheriv(CIPHER, secret, CHECK);
  return Buffer.concat([cipher.update(bytes), cipher.final()]).toString('base64url');
}

/** Null for anything that `seal` did not make with this secret. */
export function unseal(secret: Buffer, token: string): Buffer | null {
  try {
    const decipher = createDecipheriv(CIPHER, secret, CHECK);
    const bytes = Buffer.concat([decipher.update(Buffer.from(token, 'base64url')), decipher.final()]);
    // Base 64 is read loosely, and one thing must have one address.
    return seal(secret, bytes) === token ? bytes : null;
  } catch {
    return null;
  }
}
