// The kinds of thing that wait in the outbox, and the request that sends each.
import { type Client, type Message, type Move, type NewMessage, randomKey } from '../../../client/internal.ts';
import type { Action, Level, Match, MatchRecord } from '../../../shared-sim/index.ts';
import { fieldsOf } from '../storage/revive.ts';
import type { SavedMatches } from './saved-matches.ts';

export type NewItem = {
  /** It is not sent until it is put back without this. */
  held?: boolean;
  /** Why the server would not take it. It stays until the player has read that. */
  refusal?: string;
} & (
  | { kind: 'move'; matchId: string; before: Match; move: Move; autoPlace: boolean }
  // What is left of a refused move, made at `seq`, and those that followed it.
  | { kind: 'dropped-moves'; matchId: string; count: number; seq?: number }
  // `after` is the time of the newest message known when it was written. Only a later one can be its stored copy.
  | { kind: 'message'; matchId: string; body: NewMessage; after: string }
  | { kind: 'score'; date: string; actions: Action[] }
  // `computer` is the version that was beaten.
  | { kind: 'win'; level: Level; computer: number; record: MatchRecord }
);

export type Kind = NewItem['kind'];
export type Item<Of extends Kind = Kind> = Extract<NewItem, { kind: Of }> & { key: string; order: number };

/** Only the newest of these are kept, so that a player who is never online does not fill their storage. */
export const MOST_KEPT: Partial<Record<Kind, number>> = { score: 60, win: 20 };

/** The same move, score or win always has the same key, so two tabs queue it once. A message's is its Idempotency-Key. */
export function keyOf(item: NewItem): string {
  if (item.kind === 'move') return `move:${item.matchId}:${item.before.seq}`;
  if (item.kind === 'dropped-moves') return `dropped-moves:${item.matchId}`;
  if (item.kind === 'score') return `score:${item.date}`;
  return item.kind === 'win' ? `win:${item.record.setup.seed}` : randomKey();
}

/** Items about one subject are sent one at a time. It is a match's id, a daily board's date, or "wins". */
export function subjectOf(item: NewItem): string {
  if (item.kind === 'win') return 'wins';
  return item.kind === 'score' ? item.date : item.matchId;
}

/** Null if it is damaged, or of a kind that only a newer version knows. */
export function reviveItem(value: unknown): Item | null {
  const { kind, key, before, move, count, body, actions, record } = fieldsOf(value);
  const contents = { move: fieldsOf(before).setup && move, 'dropped-moves': count, message: body, score: actions };
  return typeof key === 'string' && fieldsOf({ ...contents, win: record })[`${kind}`] ? (value as Item) : null;
}

/** Tries once. The server stores each of these once, however often it is sent. A message is answered with its stored copy. */
export async function deliver(item: Item, client: Client, saved: SavedMatches): Promise<Message | null> {
  if (item.kind === 'message') {
    const options = { params: { id: item.matchId }, body: item.body, headers: { 'Idempotency-Key': item.key } };
    return client.request('POST', '/api/matches/:id/messages', options);
  }
  if (item.kind === 'move') {
    const { matchId, before, move, autoPlace } = item;
    const { step } = await client.play(matchId, before, move, { retries: 0 });
    // Home has no other use for the engine. Without it, the saved match only waits for the server's next word.
    const engine = step && (await import('./steps-of-move.ts').catch(() => null));
    if (engine) saved.advance(matchId, engine.stepsOfMove(before, move, autoPlace));
  } else if (item.kind === 'score') {
    const { date, actions } = item;
    await client.request('POST', '/api/daily/:date/attempts', { params: { date }, body: { actions } });
  } else if (item.kind === 'win') {
    const { level, computer, record } = item;
    await client.request('POST', '/api/computer-wins', { body: { level, computer, record } });
  }
  return null;
}
