import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { View } from '../../../client/internal.ts';
import { coinsOf, teamOf } from '../../../shared-sim/internal.ts';
import { type Asked, useAnswer } from '../../core/network/use-answer.ts';
import { useTask } from '../../core/network/use-task.ts';
import {
  isChallenged,
  matchHref,
  mayBreakRematch,
  otherPlayers,
  rivalNames,
  seatName,
} from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText } from '../../core/text/match.ts';
import { Button } from '../../core/ui/button.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';
import { headStartIn } from '../../game/setup/head-start.ts';
import type { OnlineSession, SessionProps } from './online-session.ts';

const text = matchText.result;
const REFRESH_MS = 2000;

type Coins = [number, number];
type AdviceProps = SessionProps & { disabled: boolean; onTake(coins: Coins): void };

/** After a run of wins by one player, a rematch with other coins. Otherwise nothing. */
function HeadStartAdvice({ session, disabled, onTake }: AdviceProps): VNode | null {
  const view = session.view.value;
  const { answer } = useAnswer(
    () => session.client.request('GET', '/api/matches/:id/rematch-advice', { params: { id: view.id } }),
    [],
  );
  const coins = answer?.coins;
  if (!coins) return null;
  const winner = view.ending?.winner ?? 0;
  const hasWon = winner === teamOf(view.seat);
  const favoursLoser = coins[winner] > coins[1 - winner];
  return (
    <div class="card stack">
      <p class="user-text">
        <strong>{hasWon ? text.yourRun : text.theirRun({ name: rivalNames(view) })}</strong> {text.couldBe}{' '}
        {headStartIn(view, coins) ?? text.evenCoins({ coins: coins[0] })}
      </p>
      <Button disabled={disabled} onClick={() => onTake(coins)}>
        {favoursLoser ? (hasWon ? text.give : text.askFor) : text.evenOut}
      </Button>
    </div>
  );
}

/** The coins of a rematch are worth a word if they are uneven, or if the last match's were. */
function coinsInOffer(offer: View, ended: View): string | null {
  return headStartIn(offer) ?? (headStartIn(ended) && text.evenCoins({ coins: coinsOf(offer.state.setup)[0] }));
}

/** The match that `rematchId` names. This match's socket says nothing of it, so while it is on offer it is refreshed. */
function useRematch({ client, view }: OnlineSession): Asked<View | null> {
  const { rematchId } = view.value;
  const isUnsettled = (last?: View | null): boolean => last?.id !== rematchId || last.status === 'open';
  return useAnswer(
    async () => (rematchId ? client.getMatch(rematchId) : null),
    [rematchId],
    (last) => (rematchId && isUnsettled(last) ? REFRESH_MS : null),
  );
}

/** Why the last rematch is off, unless that was the player's own doing. */
function refusalOf(rematch: View): string | null {
  const { reason, by = null } = rematch.cancellation ?? {};
  if (by === null || by === rematch.seat) return null;
  const name = isolate(seatName(rematch, by));
  if (reason === 'declined') return text.rematchDeclined({ name });
  return reason === 'withdrawn' ? text.rematchWithdrawn({ name }) : null;
}

/** One button offers a rematch, accepts the one on offer, or leads to the one under way. */
export function Rematch({ session, isMain }: SessionProps & { isMain: boolean }): VNode | null {
  const { route } = useLocation();
  const { client } = session;
  const view = session.view.value;
  const { players, rated } = view;
  const task = useTask();
  const { answer = null, askAgain } = useRematch(session);
  if (otherPlayers(view).length < Math.max(1, players.length - 1)) return null;

  const rematch = answer?.status === 'cancelled' ? null : answer;
  const offer = rematch && isChallenged(rematch) ? rematch : null;
  const hostOf = (match: View): string => isolate(seatName(match, match.host));

  function enter(next: View): void {
    session.voice.carryTo(next.id);
    route(matchHref(next));
  }
  async function ask(coins?: Coins): Promise<void> {
    // Two who are at the board break in turn.
    const breaks = mayBreakRematch(view) && session.live.presenceOf(1 - view.seat) !== 'here';
    const next = await session.request('POST', '/rematch', { coins, breaks });
    // Both tapped at once, for different coins. The match's own page shows the offer that came first.
    if (isChallenged(next)) toast(text.offeredFirst({ name: hostOf(next) }));
    enter(next);
  }
  /** By its own id, so that what is accepted is what was read. */
  async function accept({ id }: View): Promise<void> {
    // If it has been withdrawn, the button must stop offering it.
    enter(
      await client.request('POST', '/api/matches/:id/acceptance', { params: { id }, retries: 2 }).finally(askAgain),
    );
  }
  const play = (): unknown => (rematch && !offer ? enter(rematch) : task.run(() => (offer ? accept(offer) : ask())));
  const refusal = answer && refusalOf(answer);
  return (
    <>
      {offer && (
        <Notice tone="good">
          {text.offered({ name: hostOf(offer) })} {coinsInOffer(offer, view)}
        </Notice>
      )}
      {refusal && <Notice>{refusal}</Notice>}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      {/* A new button when its meaning changes, so that a press that began on the old one is no tap on it. */}
      <Button
        key={rematch?.id ?? 'none'}
        variant={isMain ? 'primary' : 'secondary'}
        size="large"
        icon="again"
        busy={task.busy}
        onClick={play}
      >
        {offer ? text.acceptRematch : rematch ? text.toRematch : text.rematch}
      </Button>
      {rated && <p class="invite-footer muted small">{text.unratedRematch}</p>}
      {rematch === null && players.length === 2 && (
        <HeadStartAdvice session={session} disabled={task.busy} onTake={(coins) => task.run(() => ask(coins))} />
      )}
    </>
  );
}
