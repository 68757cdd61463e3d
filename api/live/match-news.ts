import type { Change } from '../matches/change.ts';
import type { StoredMatch } from '../matches/stored-match.ts';
import { sharedViewOf, turnDeadline } from '../matches/view.ts';
import type { News } from './news.ts';
import type { ServerMessage } from './schemas.ts';

/** Whether the view differs in more than an action message carries. */
function changesMore(change: Change): boolean {
  const rest = (match: StoredMatch): string => {
    const { state, hash, rev, deadline, ...others } = sharedViewOf(change, match);
    return JSON.stringify(others);
  };
  return rest(change.before) !== rest(change.match);
}

/** What the match's sockets hear once a change has committed. */
export function newsOf(change: Change): News {
  const { match, actions } = change;
  const { id: matchId, rev } = match;
  const deadline = turnDeadline(match);
  const messages: ServerMessage[] = actions.map((logged) => ({ type: 'action', ...logged, rev, deadline }));
  if (actions.length === 0 || changesMore(change)) messages.push({ type: 'changed', rev });
  return { kind: 'messages', matchId, messages };
}
