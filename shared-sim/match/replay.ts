import { hashMatch } from '../engines.ts';
import type { Match, MatchRecord, Result, Step } from '../types.ts';
import { fail } from './input.ts';
import { applyAction, createMatch } from './match.ts';
import { atAction, readRecordedAction, readRecordHead } from './record.ts';

/**
 * Yields each action of a record with the states on either side of it, and then returns what `replay` does.
 * `for...of` drops that value, so call `next()` to tell a record that ended from one that failed.
 */
export function* replaySteps(record: MatchRecord): Generator<Step, Result<{ match: Match }>, void> {
  const head = readRecordHead(record);
  if (!head.ok) return head;
  const created = createMatch(head.setup);
  if (!created.ok) return created;
  let { match } = created;
  for (const entry of head.actions) {
    const stepped = takeStep(match, entry);
    if (!stepped.ok) return atAction(match.seq + 1, stepped);
    yield stepped.step;
    match = stepped.step.after;
  }
  return { ok: true, match };
}

/** The state after a record's last action. It fails at the first action that is illegal or whose hash differs. */
export function replay(record: MatchRecord): Result<{ match: Match }> {
  const steps = replaySteps(record);
  let next = steps.next();
  while (!next.done) next = steps.next();
  return next.value;
}

function takeStep(before: Match, entry: unknown): Result<{ step: Step }> {
  const read = readRecordedAction(entry, before.setup.seats);
  if (!read.ok) return read;
  const { hash: recorded, ...action } = read.action;
  const played = applyAction(before, action);
  if (!played.ok) return played;
  const hash = hashMatch(played.match);
  if (recorded !== undefined && recorded !== hash) {
    return fail(
      'hash_mismatch',
      `Playing it gives the hash ${hash}, which is not the one recorded. The record has been altered.`,
    );
  }
  return { ok: true, step: { before, action, after: played.match, outcome: played.outcome, hash } };
}
