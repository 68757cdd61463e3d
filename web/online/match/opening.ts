import { ApiError, type View } from '../../../client/internal.ts';
import type { MatchRecord } from '../../../shared-sim/index.ts';
import type { Account } from '../../account/account.ts';
import { type History, isWhole, passesThrough, upTo } from '../../core/offline/history.ts';
import type { SavedMatch } from '../../core/offline/saved-matches.ts';
import { playThrough } from '../../game/replay/playthrough.ts';
import { Timeline } from '../../game/session/timeline.ts';

/** On a bad signal the last known board is shown after this long, and brought up to date when it can be. */
const TIMEOUT_MS = 1500;
/** It is worth waiting longer for shots that this device knows it lacks: without them they could not be watched. */
const TIMEOUT_FOR_SHOTS_MS = 12_000;

export type Opening = Omit<SavedMatch, 'savedAt'>;

function leadsTo({ state, hash }: View, history: History): boolean {
  return state.seq === 0 || (passesThrough(history, state.seq, hash) && isWhole(history));
}

async function fetchOpening(account: Account, id: string, saved: SavedMatch | null): Promise<Opening> {
  await account.outbox.send(id);
  const view = await account.client.getMatch(id);
  const known = saved?.history ?? [];
  const history = leadsTo(view, known) ? known : (await account.client.getRecord(id)).actions;
  return { view, history: upTo(history, view.state.seq), seen: saved?.seen ?? 0 };
}

/** A match as the server has it or, failing that, as this device last knew it. It throws if neither can be had. */
export async function openMatch(account: Account, id: string): Promise<Opening> {
  const saved = account.saved.find(id);
  if (saved && globalThis.navigator?.onLine === false) return saved;
  const fresh = fetchOpening(account, id, saved);
  if (!saved) return fresh;
  try {
    const timeout = leadsTo(saved.view, saved.history) ? TIMEOUT_MS : TIMEOUT_FOR_SHOTS_MS;
    const waited = new Promise<null>((resolve) => setTimeout(resolve, timeout, null));
    return (await Promise.race([fresh, waited])) ?? account.saved.find(id) ?? saved;
  } catch (error) {
    if (error instanceof ApiError && error.temporary) return saved;
    throw error;
  }
}

/**
 * Starts where the player left off, with what they missed still to be shown. They have seen whatever this device has
 * shown, and everything up to their own last move on any other.
 */
export function resumeTimeline({ view, seen }: Opening, record: MatchRecord | null): Timeline {
  const played = record && playThrough(record);
  if (!played?.ok || played.steps.at(-1)?.hash !== view.hash) return new Timeline(view.state);

  const from = Math.min(Math.max(seen, view.actedSeq), view.state.seq);
  const last = played.steps[from - 1];
  const timeline = new Timeline(last?.after ?? played.start, last);
  timeline.push(...played.steps.slice(from).map((step) => ({ ...step, missed: true })));
  return timeline;
}
