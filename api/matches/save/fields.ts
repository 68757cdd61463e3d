// The fields of a match and its seats that a change may edit, with their SQL types.
import { Prisma } from '../../core/db/generated/client.ts';
import { columnOf } from '../../core/db/insert.ts';
import type { StoredMatch, StoredSeat } from '../stored-match.ts';

type Types<Row> = { [Field in keyof Row]?: string };

/** All that most moves change. `writePlainShot` writes these and no others. */
const MATCH_BY_MOVE = {
  rev: 'int',
  state: 'json',
  seq: 'int',
  hash: 'text',
  tally: 'jsonb',
  deadline: 'timestamptz',
  remindAt: 'timestamptz',
  claimableAt: 'timestamptz',
} satisfies Types<StoredMatch>;

const SEAT_BY_MOVE = { actedSeq: 'int', potted: 'int' } satisfies Types<StoredSeat>;

const MATCH_OTHERWISE = {
  status: 'match_status',
  pace: 'pace',
  watchToken: 'text',
  rematchId: 'uuid',
  heldUntil: 'timestamptz',
  finishBy: 'timestamptz',
  endedAt: 'timestamptz',
  nudged: 'bool',
  question: 'jsonb',
  ending: 'ending',
  turnDays: 'int',
  counted: 'bool',
  cancellation: 'jsonb',
  ruling: 'jsonb',
  forfeitedBy: 'int',
  removed: 'uuid[]',
} satisfies Types<StoredMatch>;

const SEAT_OTHERWISE = {
  playerId: 'uuid',
  host: 'bool',
  pending: 'bool',
  opened: 'bool',
  timeouts: 'int',
  wantsAnytime: 'bool',
  wantsOff: 'bool',
  hasShot: 'bool',
  notes: 'jsonb',
  cleared: 'bool',
  joinedBy: 'invite_form',
  unconfirmed: 'bool',
} satisfies Types<StoredSeat>;

/** How rows with these fields are sent as JSON, declared as `new`, and assigned to their columns. */
type Fields<Row> = {
  declared: Prisma.Sql;
  assigned: Prisma.Sql;
  differ(a: Row, b: Row): boolean;
  pick(row: Row): Record<string, unknown>;
};

function describe<Row>(types: Types<Row>): Fields<Row> {
  const fields = Object.keys(types) as (keyof Row & string)[];
  const list = (item: (field: keyof Row & string) => string): Prisma.Sql => Prisma.raw(fields.map(item).join(', '));
  return {
    declared: list((field) => `"${field}" ${types[field]}`),
    assigned: list((field) => `${columnOf(field)} = new."${field}"`),
    differ: (a, b) =>
      fields.some((field) => a[field] !== b[field] && JSON.stringify(a[field]) !== JSON.stringify(b[field])),
    pick(row) {
      const picked: Record<string, unknown> = {};
      for (const field of fields) picked[field] = row[field] ?? undefined;
      return picked;
    },
  };
}

export const MATCH = describe<StoredMatch>({ ...MATCH_BY_MOVE, ...MATCH_OTHERWISE });
export const SEAT = describe<StoredSeat>({ ...SEAT_BY_MOVE, ...SEAT_OTHERWISE });
const [REST_OF_MATCH, REST_OF_SEAT] = [describe<StoredMatch>(MATCH_OTHERWISE), describe<StoredSeat>(SEAT_OTHERWISE)];

/** Whether the two differ in nothing but what most moves change. */
export function differOnlyByMove(before: StoredMatch, match: StoredMatch): boolean {
  return (
    !REST_OF_MATCH.differ(before, match) && !match.seats.some((seat, at) => REST_OF_SEAT.differ(before.seats[at], seat))
  );
}
