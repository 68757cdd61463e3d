// What people type or paste, as the server and the app both read it.

const isDigit = (codePoint: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Unicode keeps each script's digits together, from 0 to 9. Some such runs lie end to end. */
function asciiDigit(digit: string): string {
  const codePoint = digit.codePointAt(0) as number;
  let zero = codePoint;
  while (isDigit(zero - 1)) zero--;
  return `${(codePoint - zero) % 10}`;
}

/** With ASCII digits for any script's, plain letters for wide ones, and no spaces or invisible marks. */
function plainly(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/\p{Nd}/gu, asciiDigit);
}

/** The same with a hyphen for any dash, among them the minus sign and what a Japanese keyboard has on that key. */
const hyphenated = (typed: string): string => plainly(typed).replace(/[\p{Pd}−ー]/gu, '-');

/** A code's letters and digits, in capitals. */
export function readCode(typed: string): string {
  return hyphenated(typed).replace(/-/g, '').toUpperCase();
}

/** A number below a thousand, so that a comma can only be a decimal mark. NaN if it is none. */
export function readDecimal(typed: string): number {
  const plain = hyphenated(typed).replace(/[,٫،、。]/, '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : Number.NaN;
}
