import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { Pair } from '../../../api/social/pairs/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { client } from '../../account/identity.ts';
import { ConfirmRequest } from '../../core/network/confirm-request.tsx';
import { once } from '../../core/network/once.ts';
import { setBlocked } from '../../core/network/opponent.ts';
import { attempt, useTask } from '../../core/network/use-task.ts';
import { matchHref, mayBreakRematch } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { Button } from '../../core/ui/button.tsx';
import { Disclosure } from '../../core/ui/fields.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { openingOptions, toRequest } from '../../online/invite/options.tsx';
import { blocking } from '../../online/match/opponent.tsx';
import { reportAction } from '../../online/report.tsx';
import { askForPast } from './past.tsx';

/** A rematch keeps their game and their conversation. With no friendly match to repeat, it is a new challenge. */
async function startAnother(opponent: string): Promise<View> {
  const { matches } = await askForPast(opponent);
  const last = matches.find(({ status, players }) => status === 'over' && players.length === 2);
  if (last && !last.rated) {
    const body = { breaks: mayBreakRematch(last) };
    return client.request('POST', '/api/matches/:id/rematch', { params: { id: last.id }, body, retries: 2 });
  }
  const options = openingOptions();
  return once(['match', options, opponent], (key) => client.createMatch({ ...toRequest(options, key), opponent }, key));
}

/** Nothing while the two have a friendly match of their own to get on with. */
export function PlayAgain({ pair: { player, current, blocked } }: { pair: Pair }): VNode | null {
  const { route } = useLocation();
  const task = useTask();
  if (blocked) return <Notice>{matchText.blocked({ name: isolate(player.name) })}</Notice>;
  if (current.some(({ players, finishBy }) => players.length === 2 && !finishBy)) return null;
  const play = (): Promise<void> => task.run(async () => route(matchHref(await startAnother(player.id))));
  return (
    <>
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <Button variant="primary" size="large" icon="again" busy={task.busy} onClick={play}>
        {onlineText.list.playAgain}
      </Button>
    </>
  );
}

export function BlockAndReport({ pair, onChanged }: { pair: Pair; onChanged(): void }): VNode {
  const { player, blocked, current } = pair;
  const [isAsking, setAsking] = useState(false);
  const name = isolate(player.name);
  const unblock = (): Promise<void> => attempt(() => setBlocked(client, player.id, false).then(onChanged));
  // A report names a match that the two have shared.
  const report = (): Promise<void> =>
    attempt(async () => {
      const match = current[0] ?? (await askForPast(player.id)).matches[0];
      reportAction({ client, player, matchId: match?.id }).onSelect();
    });
  function close(): void {
    setAsking(false);
    onChanged();
  }
  return (
    <Disclosure summary={matchText.blockOrReport} open={blocked}>
      <div class="row fill">
        <Button onClick={blocked ? unblock : () => setAsking(true)}>
          {(blocked ? matchText.unblock : matchText.block)({ name })}
        </Button>
        <Button onClick={report}>{reportAction({ client, player }).label}</Button>
      </div>
      {isAsking && <ConfirmRequest {...blocking(client, player)} onClose={close} />}
    </Disclosure>
  );
}
