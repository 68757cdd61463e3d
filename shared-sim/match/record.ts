import { ENGINE } from '../engines.ts';
import type { Failure, FullSetup, MatchRecord, RecordedAction, Result, Setup } from '../types.ts';
import { fail, isIntegerIn, isObject } from './input.ts';
import { MAX_ACTIONS } from './limits.ts';
import { readAction } from './read-action.ts';
import { readSetup } from './read-setup.ts';

const VERSION = 1;
/** A record that names no engine is from the first, whichever is the newest. */
const FIRST_ENGINE = 1;

/** A record of a match's setup and actions. It always names its engine; each action keeps its `hash`, if it has one. */
export function makeRecord(setup: Setup, actions: readonly RecordedAction[], meta?: object): MatchRecord {
  const record: MatchRecord = {
    version: VERSION,
    setup: { ...setup, engine: setup.engine ?? ENGINE },
    actions: [...actions],
  };
  return meta === undefined ? record : { ...record, meta };
}

/** Checks all of a record but its actions, which are read one at a time with `readRecordedAction`. */
export function readRecordHead(input: unknown): Result<{ setup: FullSetup; actions: unknown[]; meta: unknown }> {
  if (!isObject(input) || input.version === undefined) {
    return fail('invalid_record', 'This is not a match record: it should have a version, a setup and actions.');
  }
  const { version, actions, meta } = input;
  if (isIntegerIn(version, VERSION + 1, Number.MAX_SAFE_INTEGER)) {
    return fail(
      'unknown_version',
      `This record is version ${version}, and the newest here is ${VERSION}. Update to open it.`,
    );
  }
  if (version !== VERSION) return fail('invalid_record', `The record's version must be the number ${VERSION}.`);
  const read = readSetup(input.setup, FIRST_ENGINE);
  if (!read.ok) return read;
  if (!Array.isArray(actions)) return fail('invalid_record', "The record's actions must be a list.");
  if (actions.length > MAX_ACTIONS) {
    return fail('record_too_large', `This record has ${actions.length} actions, and the limit is ${MAX_ACTIONS}.`);
  }
  return { ok: true, setup: read.setup, actions, meta };
}

export function readRecordedAction(input: unknown, seats: number): Result<{ action: RecordedAction }> {
  const read = readAction(input, seats);
  if (!read.ok) return read;
  const { hash } = input as { hash?: unknown };
  if (hash === undefined) return read;
  if (typeof hash !== 'string') return fail('invalid_record', 'A hash must be text.');
  return { ok: true, action: { ...read.action, hash } };
}

/** Names the action that a failure is about. Actions are counted from 1, so action n leads to seq n. */
export function atAction(number: number, { code, message }: Failure): Failure {
  return { ...fail(code, `Action ${number}: ${message}`), action: number };
}
