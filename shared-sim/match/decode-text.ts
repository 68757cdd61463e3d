// `TextDecoder` is not part of the language, so the core cannot count on it.

const BYTE_ORDER_MARK = '\uFEFF';
/** How many code units go to `String.fromCharCode` at once: few enough for any engine's stack. */
const CHUNK = 4096;

/** The text of a JSON file in UTF-8, or in UTF-16 of either byte order, with or without a byte order mark. */
export function decodeText(input: Uint8Array | string): string {
  const text = typeof input === 'string' ? input : textOf(codeUnits(input));
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

function codeUnits(bytes: Uint8Array): Uint16Array {
  const [first, second] = bytes;
  // JSON starts with an ASCII character, so with no mark the zero half of it shows the order.
  if ((first === 0xfe && second === 0xff) || first === 0) return fromUtf16(bytes, 0);
  if ((first === 0xff && second === 0xfe) || second === 0) return fromUtf16(bytes, 1);
  return fromUtf8(bytes);
}

function fromUtf16(bytes: Uint8Array, highByte: 0 | 1): Uint16Array {
  const units = new Uint16Array(bytes.length >> 1);
  for (let i = 0; i < units.length; i++) units[i] = (bytes[2 * i + highByte] << 8) | bytes[2 * i + 1 - highByte];
  return units;
}

/** A byte that starts no sequence is read as Latin-1, which saves the accented names in a file from an older editor. */
function fromUtf8(bytes: Uint8Array): Uint16Array {
  const units = new Uint16Array(bytes.length);
  let count = 0;
  for (let i = 0; i < bytes.length; ) {
    const length = sequenceLength(bytes, i);
    let point = length === 1 ? bytes[i] : bytes[i] & (0x7f >> length);
    for (let k = 1; k < length; k++) point = (point << 6) | (bytes[i + k] & 0x3f);
    i += length;
    if (point > 0xffff) {
      units[count++] = 0xd7c0 + (point >> 10);
      point = 0xdc00 | (point & 0x3ff);
    }
    units[count++] = point;
  }
  return units.subarray(0, count);
}

function sequenceLength(bytes: Uint8Array, start: number): number {
  const lead = bytes[start];
  if (lead < 0xc2 || lead > 0xf4) return 1;
  // A character spelt longer than it need be could hide a quote.
  if ((lead === 0xe0 && bytes[start + 1] < 0xa0) || (lead === 0xf0 && bytes[start + 1] < 0x90)) return 1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (let k = 1; k < length; k++) if ((bytes[start + k] & 0xc0) !== 0x80) return 1;
  return length;
}

function textOf(units: Uint16Array): string {
  const parts: string[] = [];
  for (let i = 0; i < units.length; i += CHUNK) parts.push(String.fromCharCode(...units.subarray(i, i + CHUNK)));
  return parts.join('');
}
