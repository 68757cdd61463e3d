import type { Context } from '../core/context.ts';
import { retryOnConflict } from '../core/db/errors.ts';
import type { Queries } from '../core/db/queries.ts';
import type { NewJob } from '../core/jobs/outbox.ts';
import type { Settings } from '../core/settings.ts';
import type { MatchEvent } from './events.ts';
import type { Edit } from './save/edit.ts';
import { saveMatch } from './save/save.ts';
import { loadMatch } from './store.ts';
import type { StoredMatch } from './stored-match.ts';
import { confirmGuestsIfSeen } from './unconfirmed.ts';
import { updateUnread } from './unread-items.ts';

export type Write = (transaction: Queries) => Promise<unknown>;

/** A change to one match while it is being decided. Nothing is written, and nobody told, until it is saved whole. */
export type Change = Edit & {
  readonly settings: Settings;
  readonly events: MatchEvent[];
  /** Writes to other tables that must commit with it. */
  readonly writes: Write[];
};

/** All of it commits with the change. Jobs and broadcasts go in the match's own statement; writes cost a transaction. */
export type Effects = { jobs?: NewJob[]; broadcasts?: object[]; writes?: Write[] };

/** How a feature takes a change that has been decided. It only returns its effects, since the change may yet lose a race. */
export type Listener = (change: Change, context: MatchContext) => Effects;

export type MatchContext = Context & {
  listeners: Listener[];
  /** The clock less all its jumps. Another node may have noted one that this node has yet to follow. */
  steadyTime(): number;
};

/** A steady time, by the clock that a match's deadlines were read by. */
export const timeFor = ({ lost }: StoredMatch, steady: number): Date => new Date(steady + (lost?.jumped ?? 0));

export function beginChange(
  { steadyTime, settings }: MatchContext,
  before: StoredMatch,
  assumed?: Edit['assumed'],
): Change {
  const match = { ...before, seats: before.seats.map((seat) => ({ ...seat })) };
  return { before, match, now: timeFor(before, steadyTime()), settings, assumed, actions: [], events: [], writes: [] };
}

export function isEmpty({ before, match, actions, events, writes }: Change): boolean {
  return actions.length + events.length + writes.length === 0 && JSON.stringify(before) === JSON.stringify(match);
}

/** Completes a change that has been decided, and gives each listener's answer to it. */
export function effectsOf(context: MatchContext, change: Change): Effects[] {
  change.match.rev = change.before.rev + 1;
  confirmGuestsIfSeen(change, change.events);
  updateUnread(change.match, change.events, change.before, change.now);
  return context.listeners.map((listener) => listener(change, context));
}

export function joinEffects(effects: Effects[]): Required<Effects> {
  const all: Required<Effects> = { jobs: [], broadcasts: [], writes: [] };
  for (const { jobs, broadcasts, writes } of effects) {
    if (jobs) all.jobs.push(...jobs);
    if (broadcasts) all.broadcasts.push(...broadcasts);
    if (writes) all.writes.push(...writes);
  }
  return all;
}

/** Writes a change with its effects, in the transaction if one is given. Says whether it may have queued jobs. */
export async function writeChange(context: MatchContext, change: Change, transaction?: Queries): Promise<boolean> {
  const { jobs, broadcasts, writes } = joinEffects([change, ...effectsOf(context, change)]);

  async function save(queries: Queries): Promise<boolean> {
    const queued = await saveMatch(queries, { edit: change, jobs, broadcasts });
    for (const write of writes) await write(queries);
    return queued || writes.length > 0;
  }
  if (transaction) return save(transaction);
  return writes.length === 0 ? save(context.prisma) : context.prisma.$transaction(save);
}

export type Decide<Value> = (change: Change) => Value | Promise<Value>;
export type Changed<Value> = { match: StoredMatch; value: Value };

/** Decides once, and throws `Outraced` if the match is no longer as the change began with it. */
export async function tryChange<Value>(
  context: MatchContext,
  change: Change,
  decide: Decide<Value>,
): Promise<Changed<Value>> {
  const value = await decide(change);
  if (!isEmpty(change) && (await writeChange(context, change))) context.wakeWorker();
  for (const { action } of change.actions) context.metrics.actions.inc({ type: action.type });
  return { match: change.match, value };
}

/**
 * The one way that a match changes: read it, decide, and write the result unless it has changed meanwhile, in which
 * case decide again. So `decide` may run several times, and must act only through the change. It refuses by throwing.
 */
export function changeMatch<Value>(context: MatchContext, id: string, decide: Decide<Value>): Promise<Changed<Value>> {
  return retryOnConflict(async () =>
    tryChange(context, beginChange(context, await loadMatch(context.prisma, id)), decide),
  );
}
