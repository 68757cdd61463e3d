import type { Failure, MatchRecord, RecordedAction, Result } from '../types.ts';
import { decodeText } from './decode-text.ts';
import { fail, isObject } from './input.ts';
import { MAX_RECORD_BYTES, MAX_RECORD_DEPTH } from './limits.ts';
import { atAction, makeRecord, readRecordedAction, readRecordHead } from './record.ts';

/**
 * Reads a record from a file's bytes or its text, and gives it back well formed, with defaults filled in and unknown
 * fields left out. It plays nothing: whether the actions are legal and the hashes true is for `replay` to say.
 */
export function parseRecord(input: Uint8Array | string): Result<{ record: MatchRecord }> {
  const json = parseJson(input);
  if (!json.ok) return json;
  const head = readRecordHead(json.value);
  if (!head.ok) return head;
  const actions: RecordedAction[] = [];
  for (const entry of head.actions) {
    const read = readRecordedAction(entry, head.setup.seats);
    if (!read.ok) return atAction(actions.length + 1, read);
    actions.push(read.action);
  }
  return { ok: true, record: makeRecord(head.setup, actions, isObject(head.meta) ? head.meta : undefined) };
}

function parseJson(input: Uint8Array | string): Result<{ value: unknown }> {
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    return fail('invalid_record', 'A record is read from text or from a Uint8Array.');
  }
  if (input.length > MAX_RECORD_BYTES)
    return fail('record_too_large', 'The file is over 5 MB, the limit for a record.');
  const text = decodeText(input).trimEnd();
  const [first] = text.trimStart();
  if (first === undefined) return fail('record_empty', 'The file is empty.');
  if (first !== '{' && first !== '[')
    return fail('invalid_record', 'This is not a match record: it is not a JSON object.');
  const fault = nestingFault(text);
  if (fault) return fault;
  try {
    return { ok: true, value: JSON.parse(text) };
  } catch (error) {
    return fail('invalid_record', `The file is damaged: it is not valid JSON${whereItFailed(text, error)}.`);
  }
}

/** Each JavaScript engine words its error differently, and some quote the file in it, so only a position is taken. */
function whereItFailed(text: string, error: unknown): string {
  const position = /JSON at position (\d+)/.exec(`${error}`);
  return position ? ` at line ${text.slice(0, Number(position[1])).split('\n').length}` : '';
}

/** Follows the brackets, so that `JSON.parse` never meets a depth that could exhaust its stack. */
function nestingFault(text: string): Failure | null {
  let depth = 0;
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (inString) {
      if (character === '\\') i++;
      else if (character === '"') inString = false;
      // No string holds a line break, so a quote was lost: the file is damaged, not short.
      else if (character === '\n') return null;
    } else if (character === '"') inString = true;
    else if (character === '}' || character === ']') depth--;
    else if ((character === '{' || character === '[') && ++depth > MAX_RECORD_DEPTH) {
      return fail(
        'record_too_deep',
        `The file is nested more than ${MAX_RECORD_DEPTH} levels deep, which no record is.`,
      );
    }
  }
  return depth > 0 ? fail('record_cut_short', 'The file is cut short: it ends in the middle of the record.') : null;
}
