import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';
import { CODE_LENGTH } from '../../common/codes.ts';
import { readCode } from '../../shared-sim/internal.ts';

/** Crockford's base 32: five bits a character, and none that is easily read as another. */
const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

/** 100 bits. */
export const UNGUESSABLE_LENGTH = 20;

export const randomToken = (): string => randomBytes(24).toString('base64url');

/** Secrets here are random and long, so a plain hash is enough to make a stolen table useless. */
export const digest = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

/** In constant time, whatever their lengths. */
export function isSameSecret(given: string, known: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(known)));
}

export function makeCode(kind: keyof typeof CODE_LENGTH): string {
  return Array.from({ length: CODE_LENGTH[kind] }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
}

export const inFives = (code: string): string => code.replace(/.{5}(?=.)/g, '$&-');

/** A code as a person typed it, in the form that it was made in; null if it cannot be one of this kind. */
export function parseCode(typed: string, kind: keyof typeof CODE_LENGTH): string | null {
  const code = readCode(typed).replaceAll('O', '0').replace(/[IL]/g, '1');
  return code.length === CODE_LENGTH[kind] && [...code].every((letter) => CODE_ALPHABET.includes(letter)) ? code : null;
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}
