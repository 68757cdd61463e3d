import { randomInt, randomUUID } from 'node:crypto';
import { createMatch, ENGINE, hashMatch, MAX_SEED, type Match } from '../../shared-sim/internal.ts';
import { DAY, later } from '../core/clock.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import { lockKey, type Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import { Problem } from '../core/problems.ts';
import { digest, makeCode } from '../core/secrets.ts';
import { requireAdmissible } from './admission.ts';
import { beginChange, type MatchContext, writeChange } from './change.ts';
import type { Origin } from './events.ts';
import type { MatchOptions } from './schemas.ts';
import { start } from './seating.ts';
import { loadMatch, loadMatches } from './store.ts';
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

async function insertOpenMatch(
  transaction: Queries,
  now: Date,
  { id = randomUUID(), options, ...plan }: Plan,
): Promise<string> {
  const state = firstState(options);
  const count = state.setup.seats;
  if (plan.seats.length > count) throw new Problem('invalid_setup', 'These rules have only one seat.');
  const seats = Array.from({ length: count }, (_, seat) => ({ ...FREE_SEAT, ...plan.seats[seat], seat }));
  const isFull = seats.every((seat) => seat.playerId);

  const match: StoredMatch = {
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
    seats,
  };
  const rows = seats.map((seat) => {
    const { name, deleted, suspended, locale, externalId, awayUntil, quiet, notes, channels, ...row } = seat;
    return { ...row, urgency: urgencyOf(match, seat), activeAt: now };
  });
  await transaction.match.create({
    data: {
      ...match,
      setup: state.setup,
      seatLink: plan.seatLink,
      question: undefined,
      cancellation: undefined,
      ruling: undefined,
      seats: { createMany: { data: rows } },
    },
    select: { id: true },
  });
  return id;
}

/** Stores a new match, and starts it if every seat is taken. */
export async function insertMatch(transaction: Queries, context: MatchContext, plan: Plan): Promise<StoredMatch> {
  const seats = plan.seats.filter((seat) => seat !== undefined);
  const arriving = seats.filter((seat) => !seat.pending).map((seat) => seat.playerId);
  // Whoever arranged it has seen to its players, and a refusal here would fail someone else's request.
  if (plan.origin !== 'arranged')
    await requireAdmissible(transaction, { arriving, seats, hosted: plan.origin === 'service' });
  const id = await insertOpenMatch(transaction, context.clock(), plan);
  const change = beginChange(context, await loadMatch(transaction, id));
  const { match } = change;
  match.deadline = later(change.now, limit.inviteDays * DAY);
  match.finishBy = plan.finishBy ?? null;
  change.events.push({ type: 'created', origin: plan.origin });
  if (match.seats.every(isTaken)) start(change, null);
  await writeChange(context, change, transaction);
  return match;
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
