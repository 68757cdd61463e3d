import { randomInt, randomUUID } from 'node:crypto';
import { createMatch, ENGINE, hashMatch, MAX_SEED, type Match } from '../../shared-sim/internal.ts';
import { DAY, later } from '../core/clock.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type { Prisma } from '../core/db/generated/client.ts';
import { insertRows } from '../core/db/insert.ts';
import { lockKey, type Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { digest, makeCode } from '../core/secrets.ts';
import { requireAdmissible } from './admission.ts';
import { beginChange, type MatchContext } from './change.ts';
import { writeChanges } from './change-many.ts';
import type { Origin } from './events.ts';
import type { MatchOptions } from './schemas.ts';
import { start } from './seating.ts';
import { loadMatches } from './store.ts';
import { EMPTY_TALLY, FREE_SEAT, isTaken, type StoredMatch, urgencyOf } from './stored-match.ts';

export type NewSeat = { playerId: string; host?: boolean; pending?: boolean };

export type Plan = {
  id?: string;
  options: MatchOptions;
  /** By seat. Those left out are free, for whoever has the invite code. */
  seats: (NewSeat | undefined)[];
  origin: Origin;
  /** The host app's own JSON. */
  metadata?: string | null;
  finishBy?: Date;
  /** Whether the host lets the guest's turn link seat them. */
  seatLink?: boolean;
};

export function firstState(options: MatchOptions): Match {
  const { rules, format, seats, table, coins, engine = ENGINE, position, pace, turnDays } = options;
  if (pace === 'live' && turnDays)
    throw new Problem('invalid_setup', 'A live match has a shot clock, not days per turn.');
  const created = createMatch({ rules, format, seats, table, coins, engine, position, seed: randomInt(MAX_SEED + 1) });
  if (!created.ok) throw new Problem('invalid_setup', created.message);
  return created.match;
}

type Rows = { match: Prisma.MatchCreateManyInput; seats: Prisma.SeatCreateManyInput[] };

function openMatch(now: Date, { id = randomUUID(), options, ...plan }: Plan): Rows {
  const state = firstState(options);
  const count = state.setup.seats;
  if (plan.seats.length > count) throw new Problem('invalid_setup', 'These rules have only one seat.');
  const seats = Array.from({ length: count }, (_, seat) => ({ ...FREE_SEAT, ...plan.seats[seat], seat }));
  const isFull = seats.every((seat) => seat.playerId);

  const match: Omit<StoredMatch, 'seats'> = {
    id,
    state,
    seq: 0,
    hash: hashMatch(state),
    rev: 0,
    status: 'open',
    pace: options.pace,
    turnDays: options.turnDays,
    guide: options.guide,
    autoPlace: options.autoPlace ?? options.pace === 'anytime',
    rated: plan.origin === 'quick',
    code: isFull ? null : makeCode('invite'),
    inviteToken: isFull ? null : makeCode('inviteToken'),
    watchToken: null,
    rematchId: null,
    deadline: null,
    remindAt: null,
    claimableAt: null,
    heldUntil: null,
    finishBy: null,
    tally: EMPTY_TALLY,
    nudged: false,
    question: null,
    createdAt: now,
    endedAt: null,
    ending: null,
    counted: false,
    cancellation: null,
    forfeitedBy: null,
    ruling: null,
    removed: [],
    metadata: plan.metadata ?? null,
  };
  const rows = seats.map((seat) => {
    const { name, deleted, suspended, locale, externalId, awayUntil, quiet, notes, channels, ...row } = seat;
    return { ...row, matchId: id, urgency: urgencyOf({ ...match, seats }, seat), activeAt: now };
  });
  const unset = { question: undefined, cancellation: undefined, ruling: undefined };
  return { match: { ...match, ...unset, setup: state.setup, seatLink: plan.seatLink }, seats: rows };
}

/** Stores new matches, and starts those in which every seat is taken. Whoever arranged them has seen to their players. */
export async function insertMatches(
  transaction: Queries,
  context: MatchContext,
  plans: Plan[],
): Promise<StoredMatch[]> {
  if (plans.length === 0) return [];
  const rows = plans.map((plan) => openMatch(context.clock(), plan));
  const planOf = new Map(rows.map(({ match }, index) => [match.id, plans[index]]));
  await insertRows(
    transaction,
    'matches',
    rows.map(({ match }) => match),
  );
  await insertRows(
    transaction,
    'seats',
    rows.flatMap(({ seats }) => seats),
  );
  const changes = (await loadMatches(transaction, [...planOf.keys()])).map((match) => beginChange(context, match));
  for (const change of changes) {
    const { match } = change;
    const { finishBy = null, origin } = planOf.get(match.id) as Plan;
    match.deadline = later(change.now, limit.inviteDays * DAY);
    match.finishBy = finishBy;
    change.events.push({ type: 'created', origin });
    if (match.seats.every(isTaken)) start(change, null);
  }
  await writeChanges(context, changes, transaction);
  return changes.map(({ match }) => match);
}

/** One match, if its players may sit down together. */
export async function insertMatch(transaction: Queries, context: MatchContext, plan: Plan): Promise<StoredMatch> {
  const seats = plan.seats.filter((seat) => seat !== undefined);
  const arriving = seats.filter((seat) => !seat.pending).map((seat) => seat.playerId);
  await requireAdmissible(transaction, { arriving, seats, hosted: plan.origin === 'service' });
  return (await insertMatches(transaction, context, [plan]))[0];
}

export type Idempotency = { owner: string; key: string | undefined; body: unknown };

/** Makes a match, unless the owner has used this key before. Of two at once, the second finds the first's. */
export async function createOnce(
  context: MatchContext,
  { owner, key, body }: Idempotency,
  makePlan: (transaction: Queries) => Promise<Plan>,
): Promise<StoredMatch> {
  const keyHash = key === undefined ? undefined : digest(`${owner} ${key}`);
  const bodyHash = digest(JSON.stringify(body));

  const match = await retryOnConflict(() =>
    context.prisma.$transaction(async (transaction) => {
      // Or the second of two could be refused by a cap that the first has just filled.
      if (keyHash) await lockKey(transaction, keyHash);
      const earlier = keyHash && (await transaction.createRequest.findUnique({ where: { keyHash } }));
      if (earlier) {
        if (earlier.bodyHash !== bodyHash) throw new Problem('key_reused');
        return (await loadMatches(transaction, [earlier.matchId]))[0];
      }
      const created = await insertMatch(transaction, context, await makePlan(transaction));
      if (keyHash) await transaction.createRequest.create({ data: { keyHash, bodyHash, matchId: created.id } });
      return created;
    }),
  );
  context.wakeWorker();
  return match;
}
