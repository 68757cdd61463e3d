// What one cell of a list holds.
import { limit } from '../../core/limits.ts';
import { nameSchema } from '../../players/schemas.ts';
import { shorten } from '../../players/text.ts';
import { fault } from './faults.ts';

const QUOTED_CHARACTERS = 40;

/** "1.", "(1)", "१)", a keycap, or a bullet. */
const MARKER =
  /^(?:[(#]?\p{Nd}{1,3} ?(?:[.):।]+(?!\p{Nd})-?|[-–—](?!\p{Nd}))|(?:\d\ufe0f?\u20e3)+|🔟|[•·●○◦▪▫■►▶➤→✓✔✅☑🔹🔸👉]\ufe0f?|[-–—*+>](?= |$)) ?/u;
/** These could begin a name, so they count only where most lines have one. */
const BARE_MARKER = /^(?:#?\p{Nd}{1,3} |[-–—](?=\p{L}))/u;
const CONTACT = /[^\s@<(]+@[^\s@]+\.[^\s@]+|\+?\(?\p{Nd}(?:[ ().-]{0,2}\p{Nd}){6,}/u;
const ANSWER = /^(y|n|yes|no\.?|true|false|(un|not )?paid|due|m|f|male|female|(in)?active|n\/a)$/i;
/** What is left of a name that was saved in a code page without its letters, or read in the wrong one. */
const GARBLED = /\?\?|\ufffd|[\u00c0-\u00ff]{4}|^[\u00a1-\u00ff ]{3,}$|Ã[\u0080-\u00bf]|à[¤-¯]/;

export const isMost = <Each>(items: Each[], test: (item: Each) => boolean): boolean =>
  2 * items.filter(test).length > items.length;

export const quoted = (text: string): string =>
  shorten(text.replace(/\p{Cc}/gu, ' '), QUOTED_CHARACTERS, limit.nameCodeUnits);

/** What the lines of a numbered or bulleted list begin with. Undefined if this is not one. */
export function markerIn(firstCells: string[]): RegExp | undefined {
  const markers = [MARKER, new RegExp(`${MARKER.source}|${BARE_MARKER.source}`, 'u')];
  return markers.find((marker) => isMost(firstCells, (cell) => marker.test(cell)));
}

export const withoutMarker = (cell: string, marker = MARKER): string => cell.replace(marker, '');

/** Without a phone number or an address after it, a chat's bold or ticks, or the apostrophe of a spreadsheet. */
function bare(cell: string): string {
  const at = cell.search(CONTACT);
  return (at < 0 ? cell : cell.slice(0, at).replace(/[ <(,:–—-]+$/, ''))
    .replace(/( ?[✓✔✅☑👍]\ufe0f?)+$|[,;]$/u, '')
    .replace(/^(\*\*?|_)(.+)\1$/, '$2')
    .replace(/^'(?!\p{L})/u, '');
}

/** For telling, where there is no header, the names from the other columns. */
export function couldBeName(cell: string): boolean {
  const text = bare(cell);
  const isCode = /\p{Nd}/u.test(text) && !/\p{L}[\p{L}\p{M}]+ \(?\p{Nd}{1,3}\)?$/u.test(text);
  return /\p{L}/u.test(text) && !isCode && !ANSWER.test(text) && !text.includes('://');
}

export const partnersIn = (cell: string): string[] => cell.split(/ ?[&+/] ?| (?:and|और|மற்றும்|এবং|و) /i).filter(Boolean);

export function nameIn(cell: string, line: number): string {
  if (cell.includes('\n')) throw fault('severalLines', { line });
  if (GARBLED.test(cell)) throw fault('garbled', { line, text: quoted(cell) });
  const name = bare(cell);
  const parsed = nameSchema.safeParse(name);
  if (parsed.success && /[\p{L}\p{S}]/u.test(name)) return parsed.data;
  const text = quoted(cell);
  if (name.length > limit.nameCharacters) throw fault('tooLong', { line, text, most: limit.nameCharacters });
  throw fault('notAName', { line, text });
}
