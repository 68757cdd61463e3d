import type { Change, Effects } from '../matches/change.ts';
import { isClockRunning } from '../matches/clocks.ts';
import { differOnlyByMove } from '../matches/save/fields.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { sharedViewOf, turnDeadline } from '../matches/view.ts';
import type { MessageBroadcast } from '../social/messages/broadcast.ts';
import type { FiledBroadcast } from '../social/pairs/filing.ts';
import type { ServerMessage } from './schemas.ts';

/** An aim or a call's signal, on its way from one player's socket to others. It is never stored. */
export type Relay = {
  kind: 'relay';
  matchId: string;
  fromNode: string;
  fromSeat: number;
  toSeat?: number;
  message: ServerMessage;
};

/** What a node may hear on the database's channel. */
export type Broadcast =
  | { kind: 'messages'; matchId: string; messages: ServerMessage[] }
  | { kind: 'changed'; matchId: string; rev: number }
  /** Who has the match open, or may have, is no longer the same. */
  | { kind: 'presence'; matchId: string }
  /** A live match has started, by this seat's doing. */
  | { kind: 'started'; matchId: string; by: number | null }
  | FiledBroadcast
  | MessageBroadcast
  | Relay;

/** Whether the view differs in more than an action message carries. */
function changesMore(change: Change): boolean {
  if (isClockRunning(change.match) && differOnlyByMove(change.before, change.match)) return false;
  const rest = (match: StoredMatch): string => {
    const { state, hash, rev, deadline, claimableAt, ...others } = sharedViewOf(change, match);
    return JSON.stringify([others, match.seats.map(({ notes }) => notes)]);
  };
  return rest(change.before) !== rest(change.match);
}

/** What the match's sockets hear once a change has committed. */
export function tellSockets(change: Change): Effects {
  const { match, actions, events } = change;
  const { id: matchId, rev } = match;
  const deadline = turnDeadline(match);
  const claimableAt = match.claimableAt?.toISOString();
  const messages: ServerMessage[] = actions.map((logged) => ({
    type: 'action',
    ...logged,
    rev,
    deadline,
    claimableAt,
  }));
  if (actions.length === 0 || changesMore(change)) messages.push({ type: 'changed', rev });
  const broadcasts: Broadcast[] = [{ kind: 'messages', matchId, messages }];
  if (events.some(({ type }) => type === 'reseated')) broadcasts.push({ kind: 'presence', matchId });
  for (const event of events) {
    if (event.type === 'started' && match.pace === 'live') broadcasts.push({ kind: 'started', matchId, by: event.by });
  }
  return { broadcasts };
}
