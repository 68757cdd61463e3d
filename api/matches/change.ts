import type { Action } from '../../shared-sim/index.ts';
import type { Context } from '../context.ts';
import type { Queries } from '../db/database.ts';
import { retryOnConflict } from '../db/retry.ts';
import { webhookEventFor } from '../integration/webhook.ts';
import { newsOf } from '../live/match-news.ts';
import type { Notice } from '../push/notices.ts';
import type { Settings } from '../settings.ts';
import { loadMatch, saveChange } from './store.ts';
import type { StoredMatch } from './stored-match.ts';

export type LoggedAction = { seq: number; action: Action; hash: string };

/** A change to one match while it is being decided. Nothing is written, and nobody told, until it is saved whole. */
export type Change = {
  readonly before: StoredMatch;
  /** A copy to edit. Its state, tally and question are replaced, never edited in place. */
  readonly match: StoredMatch;
  readonly now: Date;
  readonly settings: Settings;
  readonly actions: LoggedAction[];
  readonly notices: Notice[];
  /** Writes to other tables that must commit with it. */
  readonly writes: ((transaction: Queries) => Promise<unknown>)[];
};

export function beginChange({ clock, settings }: Context, before: StoredMatch): Change {
  const match = { ...before, seats: before.seats.map((seat) => ({ ...seat })) };
  return { before, match, now: clock(), settings, actions: [], notices: [], writes: [] };
}

function isEmpty({ before, match, actions, notices, writes }: Change): boolean {
  return actions.length + notices.length + writes.length === 0 && JSON.stringify(before) === JSON.stringify(match);
}

/** Returns how many jobs it wrote. If the change has other writes, `queries` must be a transaction. */
export async function writeChange(queries: Queries, change: Change): Promise<number> {
  const { before, match, notices, settings } = change;
  match.rev = before.rev + 1;
  const jobs = await saveChange(queries, change, {
    news: newsOf(change),
    pushes: notices,
    webhooks: settings.WEBHOOK_URL ? notices.map((notice) => webhookEventFor(change, notice)) : [],
  });
  for (const write of change.writes) await write(queries);
  return jobs;
}

/**
 * The one way that a match changes: read it, decide, and write the result unless it has changed meanwhile, in which
 * case decide again. So `decide` may run several times, and must act only through the change. It refuses by throwing.
 */
export function changeMatch<Value>(
  context: Context,
  id: string,
  decide: (change: Change) => Value | Promise<Value>,
): Promise<{ match: StoredMatch; value: Value }> {
  const { prisma, metrics } = context;
  return retryOnConflict(async () => {
    const change = beginChange(context, await loadMatch(prisma, id));
    const value = await decide(change);
    if (isEmpty(change)) return { match: change.match, value };

    const alone = change.writes.length === 0;
    const jobs = await (alone
      ? writeChange(prisma, change)
      : prisma.$transaction((transaction) => writeChange(transaction, change)));
    if (jobs > 0 || !alone) context.wakeWorker();
    for (const { action } of change.actions) metrics.actions.inc({ type: action.type });
    return { match: change.match, value };
  });
}
