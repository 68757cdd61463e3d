import type { VNode } from 'preact';
import { matchText as text } from '../../text/match.ts';
import { Button } from '../../ui/button.tsx';
import { attempt } from '../use-task.ts';
import { matchHref, rivalNames } from '../views.ts';
import { NextMatch } from './next-match.tsx';
import type { SessionProps } from './session-props.ts';

function Nudge({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const { turn } = view.state;
  // Nobody needs reminding of a board that they are looking at, or of a turn that they have not been given yet.
  if (turn === view.seat || session.live.presenceOf(turn) !== 'away') return null;
  const nudge = (): Promise<void> => attempt(() => session.request('POST', '/nudge'));
  return (
    <Button size="small" icon={view.nudged ? 'check' : 'bell'} disabled={view.nudged} onClick={nudge}>
      {view.nudged ? text.nudged : text.nudge}
    </Button>
  );
}

/** What a player can do while the match waits for someone else. */
export function Meanwhile({ session }: SessionProps): VNode {
  const view = session.view.value;
  const isUnanswered = view.status === 'open' && !view.code;
  return (
    <div class="meanwhile">
      {view.code && (
        <Button variant="primary" icon="share" href={matchHref(view, 'invite')}>
          {text.invite}
        </Button>
      )}
      {isUnanswered && <p class="muted small name">{text.awaitingAnswer(rivalNames(view))}</p>}
      {view.status === 'playing' && <Nudge session={session} />}
      {!view.code && <NextMatch session={session} size="small" />}
    </div>
  );
}
