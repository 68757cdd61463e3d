import type { VNode } from 'preact';
import { ApiError, type View } from '../../../client/internal.ts';
import type { Account } from '../../account/account.ts';
import { place } from '../../account/place.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { attempt } from '../../core/network/use-task.ts';
import { matchHref, namesAt } from '../../core/network/views.ts';
import { matchText as text } from '../../core/text/match.ts';
import { Button } from '../../core/ui/button.tsx';
import type { SessionProps } from './online-session.ts';
import { needsTelling, TellButton, type Telling } from './tell.tsx';

/** Those waiting come first in the list, so the top of it is enough. */
async function findNext({ client, saved, outbox }: Account, afterId: string): Promise<View | null> {
  if (place !== 'app') return null;
  const views = await client.request('GET', '/api/matches', { query: { limit: 3 } }).then(
    ({ matches }) => matches,
    () => saved.list(),
  );
  return views.find(({ id, waiting }) => waiting && id !== afterId && outbox.of('move', id).length === 0) ?? null;
}

type NextMatchProps = SessionProps & { size?: 'small'; isMain?: boolean; otherwise?: VNode | null };

/** Leads to another match that is waiting on the player. Once it is known that there is none, it shows `otherwise`. */
export function NextMatch({ session, size, isMain, otherwise = null }: NextMatchProps): VNode | null {
  const { answer } = useAnswer(() => findNext(session.account, session.id), [], ON_RETURN);
  if (!answer) return answer === null ? otherwise : null;
  return (
    <Button variant={isMain ? 'primary' : 'secondary'} size={size} icon="next" href={matchHref(answer)}>
      {text.next}
    </Button>
  );
}

function Nudge({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const { turn } = view.state;
  // Nobody needs reminding of a board that they are looking at, or of a turn that they have not been given yet.
  if (turn === view.seat || session.live.presenceOf(turn) !== 'away') return null;
  if (view.away.some(({ seat }) => seat === turn)) return null;
  // It would reach nobody.
  if (!view.nudgeable?.includes(turn)) return null;
  const nudge = (): Promise<void> =>
    attempt(() =>
      session.request('POST', '/nudge').catch((error) => {
        // By a try whose answer was lost, or by another device. Either way it is done.
        if (!(error instanceof ApiError && error.code === 'already_nudged')) throw error;
      }),
    );
  return (
    <Button size="small" icon={view.nudged ? 'check' : 'bell'} disabled={view.nudged} onClick={nudge}>
      {view.nudged ? text.nudged : text.nudge}
    </Button>
  );
}

/** What a player can do while the match waits for someone else. */
export function Meanwhile({ session, telling }: SessionProps & { telling: Telling | null }): VNode {
  const view = session.view.value;
  // Until a shot has reached the server, a link would show the turn before it.
  const tells =
    telling && !view.waiting && needsTelling(view, telling) && session.live.presenceOf(telling.seat) !== 'here';
  const isUnanswered = view.status === 'open' && !view.code;
  const invited = [...view.players.keys()].filter((seat) => view.players[seat]?.pending);
  // Someone who is at the board is about to shoot.
  const playAlone =
    place === 'app' && session.live.presenceOf(view.state.turn) !== 'here' ? (
      <Button size="small" href="/computer">
        {text.playAlone}
      </Button>
    ) : null;
  return (
    <div class="meanwhile">
      {view.code && (
        <Button variant="primary" icon="share" href={matchHref(view, 'invite')}>
          {text.invite}
        </Button>
      )}
      {tells && <TellButton telling={telling} isMain />}
      {isUnanswered && (
        <p class="muted small name">{text.awaitingAnswer({ count: invited.length, names: namesAt(view, invited) })}</p>
      )}
      {view.status === 'playing' && <Nudge session={session} />}
      {!view.code && (
        <NextMatch
          session={session}
          size="small"
          isMain={!tells}
          otherwise={isUnanswered || tells ? null : playAlone}
        />
      )}
    </div>
  );
}
