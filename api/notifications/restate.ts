// An alert may wait for hours, so it says what is so when it is sent. An event keeps what was so when it happened.
import { firstDeadline } from '../matches/clocks.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import type { Notification } from './kinds/all.ts';

export function restate(notification: Notification, match: StoredMatch | undefined, muted: string[]): Notification {
  if (match?.status !== 'playing') return notification;
  // It is also the only word that a host gets of their first turn.
  if (notification.kind === 'match.joined' && muted.includes('joined')) {
    const isTheirTurn = notification.status === 'playing' && notification.next === notification.playerId;
    return isTheirTurn ? { ...notification, kind: 'match.turn', after: null } : notification;
  }
  const deadline = notification.competition ? match.finishBy : firstDeadline(match);
  return deadline && notification.deadline ? { ...notification, deadline: deadline.getTime() } : notification;
}
