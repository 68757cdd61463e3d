// Writing a change is one statement, and so its own transaction. Changes that come together share it, since commits
// that notify take turns, and each waits for the disk.

import { setImmediate as endOfTurn } from 'node:timers/promises';
import type { Action } from '../../shared-sim/index.ts';
import { later } from '../core/clock.ts';
import { CHANNEL } from '../core/db/broadcast.ts';
import { isUnavailable, Outraced } from '../core/db/errors.ts';
import { Prisma } from '../core/db/generated/client.ts';
import { columnOf } from '../core/db/insert.ts';
import { direct, isTransaction, type Queries } from '../core/db/queries.ts';
import { INSERT_JOBS, type NewJob } from '../core/jobs/outbox.ts';
import { SESSION_STAMP } from '../players/auth/sessions.ts';
import { deadlineToStore, NO_LOST_TIME } from './lost-time.ts';
import { MATCH_STAMP } from './store.ts';
import { type StoredMatch, type StoredSeat, urgencyOf } from './stored-match.ts';

export type Edit = {
  readonly before: StoredMatch;
  /** A copy to edit. Its state, tally, question and notes are replaced, never edited in place. */
  readonly match: StoredMatch;
  readonly now: Date;
  readonly actions: { seq: number; action: Action; hash: string }[];
  /** Set if the change comes from a seat that was taken by key. */
  seatUse?: string;
  /** What was taken from memory and not read. Nothing is written unless the database still has the same stamps. */
  assumed?: { matchStamp?: string; readHash: string; sessionId: string; sessionStamp?: string };
};

/** The fields that a change may edit, with their SQL types. */
const MATCH_FIELDS = {
  rev: 'int',
  state: 'json',
  seq: 'int',
  hash: 'text',
  status: 'match_status',
  pace: 'pace',
  watchToken: 'text',
  rematchId: 'uuid',
  deadline: 'timestamptz',
  remindAt: 'timestamptz',
  claimableAt: 'timestamptz',
  heldUntil: 'timestamptz',
  finishBy: 'timestamptz',
  endedAt: 'timestamptz',
  tally: 'jsonb',
  nudged: 'bool',
  question: 'jsonb',
  ending: 'ending',
  turnDays: 'int',
  counted: 'bool',
  cancellation: 'jsonb',
  ruling: 'jsonb',
  forfeitedBy: 'int',
  removed: 'uuid[]',
} satisfies { [Field in keyof StoredMatch]?: string };

const SEAT_FIELDS = {
  playerId: 'uuid',
  host: 'bool',
  pending: 'bool',
  actedSeq: 'int',
  potted: 'int',
  opened: 'bool',
  timeouts: 'int',
  wantsAnytime: 'bool',
  wantsOff: 'bool',
  hasShot: 'bool',
  notes: 'jsonb',
  cleared: 'bool',
  joinedBy: 'invite_form',
  unconfirmed: 'bool',
} satisfies { [Field in keyof StoredSeat]?: string };

/** How rows with these fields are sent as JSON, declared as `new`, and assigned to their columns. */
function describe<Field extends string>(types: Record<Field, string>) {
  const fields = Object.keys(types) as Field[];
  const list = (item: (field: Field) => string): Prisma.Sql => Prisma.raw(fields.map(item).join(', '));
  return {
    declared: list((field) => `"${field}" ${types[field]}`),
    assigned: list((field) => `${columnOf(field)} = new."${field}"`),
    differ: (a: Record<Field, unknown>, b: Record<Field, unknown>): boolean =>
      fields.some((field) => a[field] !== b[field] && JSON.stringify(a[field]) !== JSON.stringify(b[field])),
    pick(row: Record<Field, unknown>): Record<string, unknown> {
      const picked: Record<string, unknown> = {};
      for (const field of fields) picked[field] = row[field] ?? undefined;
      return picked;
    },
  };
}

const MATCH = describe(MATCH_FIELDS);
const SEAT = describe(SEAT_FIELDS);

type Row = { id: string };

function toRow({ before, match, now, actions, seatUse, assumed }: Edit, jobs: NewJob[], broadcasts: object[]): Row {
  const { lost = NO_LOST_TIME } = before;
  const steady = (time: Date | null): Date | null => time && later(time, -lost.jumped);
  const seats = match.seats.flatMap((seat, index) => {
    const [old, urgency] = [before.seats[index], urgencyOf(match, seat)];
    if (urgency === urgencyOf(before, old) && !SEAT.differ(seat, old)) return [];
    return Object.assign(SEAT.pick(seat), { seat: seat.seat, urgency, notes: seat.notes[0] && seat.notes });
  });
  return Object.assign(MATCH.pick(match), assumed, {
    id: match.id,
    deadline: match.deadline && deadlineToStore(match.deadline, match.pace, lost),
    finishBy: match.finishBy && deadlineToStore(match.finishBy, 'anytime', lost),
    remindAt: steady(match.remindAt),
    claimableAt: steady(match.claimableAt),
    heldUntil: steady(match.heldUntil),
    readRev: before.rev,
    now,
    seats,
    actions: actions.map(({ seq, hash, action }) => ({ ...action, seq, hash, seatUse })),
    jobs,
    broadcasts,
  });
}

/** `jobs` counts those of the whole statement. */
type Saved = { id: string; jobs: number };

/**
 * Everything hangs on `saved`, which lacks a match that is no longer as it was read. Unless it `waits`, it also lacks one
 * that is locked, so that the others need not wait. `= ANY` keeps each look-up on its key, whatever the planner expects.
 */
function write(queries: Queries, rows: Row[], waits = rows.length === 1): Promise<Saved[]> {
  return direct(queries)<Saved>`
    WITH saved AS (
      UPDATE matches SET ${MATCH.assigned}
      FROM json_to_recordset((SELECT ${JSON.stringify(rows)}::text::json)) AS new (id uuid, ${MATCH.declared}, "readRev" int,
        "matchStamp" text, "readHash" text, "sessionId" uuid, "sessionStamp" text, now timestamptz, seats json, actions json, jobs json, broadcasts json)
      WHERE matches.id = ANY (ARRAY[new.id]) AND matches.rev = ANY (ARRAY["readRev"])
        AND ("readHash" IS NULL OR ("readHash", "matchStamp") = (matches.hash, ${MATCH_STAMP}))
        AND ("sessionStamp" IS NULL OR "sessionStamp" = (SELECT ${SESSION_STAMP} FROM sessions WHERE id = "sessionId"))
        AND ((SELECT ${waits}::bool) OR (SELECT true FROM matches WHERE id = new.id FOR NO KEY UPDATE SKIP LOCKED))
      RETURNING new.id, now, seats, actions, jobs, broadcasts
    ), seated AS (
      UPDATE seats SET ${SEAT.assigned}, urgency = new.urgency,
        active_at = CASE WHEN (seats.urgency, seats.player_id) = (new.urgency, new."playerId") THEN active_at ELSE now END
      FROM saved, json_to_recordset(saved.seats) AS new (seat int, urgency int, ${SEAT.declared})
      WHERE seats.match_id = ANY (ARRAY[saved.id]) AND seats.seat = ANY (ARRAY[new.seat])
    ), logged AS (
      INSERT INTO actions (match_id, at, seq, seat, type, placement, angle, power, x, y, reason, hash, seat_use)
      SELECT id, now, new.* FROM saved, json_to_recordset(actions) AS new (seq int, seat int,
        type action_type, placement int, angle int, power int, x int, y int, reason text, hash text, "seatUse" uuid)
    ), outgoing AS (
      SELECT jobs, now FROM saved
    ), queued AS (
      ${INSERT_JOBS} RETURNING 1
    )
    SELECT id, (SELECT count(*) FROM queued)::int AS jobs,
      (SELECT count(pg_notify(${CHANNEL}, item::text)) FROM json_array_elements(broadcasts) item)::int
    FROM saved`;
}

const writeAlone = async (queries: Queries, row: Row): Promise<Saved | undefined> => (await write(queries, [row]))[0];

const open = new WeakMap<Queries, { rows: Map<string, Row>; saved: Promise<Saved[]> }>();

/** Shares a statement with the changes of this turn of the event loop. What that cannot settle is tried again alone. */
async function writeTogether(queries: Queries, row: Row): Promise<Saved | undefined> {
  let batch = open.get(queries);
  if (!batch) {
    const rows = new Map<string, Row>();
    const saved = endOfTurn().then(() => {
      open.delete(queries);
      return write(queries, [...rows.values()]);
    });
    batch = { rows, saved };
    open.set(queries, batch);
  }
  const { rows, saved } = batch;
  if (!rows.has(row.id)) {
    rows.set(row.id, row);
    const all = await saved.catch((error: unknown) => {
      // If the database was lost, the statement may have committed.
      if (rows.size === 1 || isUnavailable(error)) throw error;
      return [];
    });
    const own = all.find(({ id }) => id === row.id);
    if (own || rows.size === 1) return own;
  }
  return writeAlone(queries, row);
}

/** Writes the snapshot, seats, actions and jobs, and queues the broadcasts for the commit. Says whether jobs may be due. */
export async function saveMatch(queries: Queries, edit: Edit, jobs: NewJob[], broadcasts: object[]): Promise<boolean> {
  const row = toRow(edit, jobs, broadcasts);
  const saved = await (isTransaction(queries) ? writeAlone : writeTogether)(queries, row);
  if (!saved) throw new Outraced();
  return saved.jobs > 0;
}

/** All of them or none, so it must be given a transaction. */
export async function saveMatches(
  transaction: Queries,
  saves: { edit: Edit; jobs: NewJob[]; broadcasts: object[] }[],
): Promise<void> {
  const rows = saves.map(({ edit, jobs, broadcasts }) => toRow(edit, jobs, broadcasts));
  if ((await write(transaction, rows, true)).length < rows.length) throw new Outraced();
}
