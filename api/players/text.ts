import { z } from 'zod';
import { graphemesOf } from '../../common/graphemes.ts';

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** These would reorder the text around them. They show nothing, so dropping them loses nothing. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;
const VISIBLE = /[^\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Putting marks in order takes quadratic time, so what could not fit, at four code units to one, is cut first. */
function tidy(text: string, codeUnits: number): string {
  return text
    .replace(DIRECTION_CONTROLS, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 4 * codeUnits + 4)
    .normalize('NFC');
}

function hasAtMost(characters: number, text: string): boolean {
  if (text.length <= characters) return true;
  let count = 0;
  for (const _ of graphemesOf(text, segmenter)) if (++count > characters) return false;
  return true;
}

/** One line that a person wrote, in any script, measured in the characters that a reader would count. */
export function visibleText(characters: number, codeUnits: number): z.ZodType<string, string> {
  const length = { error: `must be 1 to ${characters} visible characters`, params: { mostCharacters: characters } };
  return z
    .string()
    .refine((text) => text.length <= codeUnits, { ...length, abort: true })
    .overwrite((text) => tidy(text, codeUnits))
    .refine((text) => !UNSTORABLE.test(text), { error: 'must not contain control characters', abort: true })
    .refine((text) => VISIBLE.test(text) && hasAtMost(characters, text), length)
    .meta({ maxLength: codeUnits, description: `1 to ${characters} visible characters.` });
}

/** As much of the start of a text as `visibleText` would take with the same limits. */
export function shorten(text: string, characters: number, codeUnits: number): string {
  let kept = '';
  let count = 0;
  for (const segment of graphemesOf(tidy(text, codeUnits), segmenter)) {
    if (++count > characters || kept.length + segment.length > codeUnits) break;
    kept += segment;
  }
  return kept;
}
