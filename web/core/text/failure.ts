import type { Failure, FailureCode } from '../../../shared-sim/internal.ts';
import { language, messages } from './messages.ts';

const text = messages('failure', {
  record_empty: 'The file is empty.',
  record_cut_short: 'The file is cut short: it ends in the middle of the record.',
  record_too_large: 'The file is too large to be a match record.',
  invalid_record: 'This is not a match record, or it is damaged.',
  newer: 'This was made by a newer version of Carrom Anytime.',
  setup: 'A match cannot be set up that way.',
  invalid_position: 'That position cannot be played.',
  action: 'That shot could not have been played.',
  hash_mismatch: 'That shot does not lead to the board that was saved with it.',
});

const KINDS: Partial<Record<FailureCode, keyof typeof text>> = {
  record_empty: 'record_empty',
  record_cut_short: 'record_cut_short',
  record_too_large: 'record_too_large',
  record_too_deep: 'invalid_record',
  invalid_record: 'invalid_record',
  unknown_version: 'newer',
  unknown_engine: 'newer',
  invalid_position: 'invalid_position',
  hash_mismatch: 'hash_mismatch',
};

/** The core speaks only English, and more exactly. Another language gets a sentence for the kind of failure. */
export function describeFailure({ code, message, action }: Failure): string {
  if (language() === 'en') return message;
  return text[KINDS[code] ?? (action === undefined ? 'setup' : 'action')];
}
