import type { Action } from '../../../shared-sim/index.ts';
import { later } from '../../core/clock.ts';
import { Prisma } from '../../core/db/generated/client.ts';
import type { NewJob } from '../../core/jobs/outbox.ts';
import { deadlineToStore, NO_LOST_TIME } from '../lost-time.ts';
import { matchStamp } from '../store.ts';
import type { StoredMatch } from '../stored-match.ts';

type Assumed = {
  readHash: string;
  playerIds: (string | null)[];
  matchStamp?: string;
  sessionId: string;
  sessionStamp?: string;
};

export type Edit = {
  readonly before: StoredMatch;
  /** A copy to edit. Its state, tally, question and notes are replaced, never edited in place. */
  readonly match: StoredMatch;
  readonly now: Date;
  readonly actions: { seq: number; action: Action; hash: string }[];
  /** Set if the change comes from a seat that was taken by key. */
  seatUse?: string;
  /** What was taken from memory and not read. Nothing is written unless the database still has the same stamps. */
  assumed?: Assumed;
};

export type Save = { edit: Edit; jobs: NewJob[]; broadcasts: object[] };

/** `queued` says whether the statement queued any job. */
export type Saved = { id: string; queued: boolean };

/** SQL over a row of `matches`, and one with the fields of `Assumed`. */
export const AS_ASSUMED = Prisma.raw(`
  ("readHash" IS NULL OR ("readHash", "matchStamp") = (matches.hash, ${matchStamp('"playerIds"')}))
  AND ("sessionStamp" IS NULL OR "sessionStamp" = (SELECT xmin FROM sessions WHERE id = "sessionId"))`);

type Times = Record<'deadline' | 'finishBy' | 'remindAt' | 'claimableAt' | 'heldUntil', string | undefined>;

export function timesToStore({ before: { lost = NO_LOST_TIME }, match }: Edit): Times {
  const steady = (time: Date | null): string | undefined =>
    time ? later(time, -lost.jumped).toISOString() : undefined;
  const due = (time: Date | null, pace: StoredMatch['pace']): string | undefined =>
    time ? deadlineToStore(time, pace, lost).toISOString() : undefined;
  return {
    deadline: due(match.deadline, match.pace),
    finishBy: due(match.finishBy, 'anytime'),
    remindAt: steady(match.remindAt),
    claimableAt: steady(match.claimableAt),
    heldUntil: steady(match.heldUntil),
  };
}
