import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Client, Player } from '../../../client/internal.ts';
import { isOffered } from '../../account/offered.ts';
import { place } from '../../account/place.ts';
import { ConfirmRequest, type RequestToConfirm } from '../../core/network/confirm-request.tsx';
import { setBlocked, useOpponent } from '../../core/network/opponent.ts';
import { attempt } from '../../core/network/use-task.ts';
import { otherPlayers, pairHref } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText as text } from '../../core/text/match.ts';
import { headToHead } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { toast } from '../../core/ui/toast.tsx';
import type { SessionProps } from './online-session.ts';

/** How all the matches between the two have gone. Nothing in doubles, or before there is a result. */
export function HeadToHead({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const answer = useOpponent(session.client, view.players.length === 2 ? otherPlayers(view)[0]?.id : undefined);
  if (!answer || answer.wins + answer.losses === 0) return null;
  const tally = { ...headToHead(answer), name: isolate(answer.player.name) };
  const words = text.result.headToHead(tally);
  return (
    <p class="head-to-head user-text">{place === 'app' ? <a href={pairHref(answer.player)}>{words}</a> : words}</p>
  );
}

export function blocking(client: Client, player: Player): RequestToConfirm {
  const name = isolate(player.name);
  return {
    ...text.confirmBlock,
    title: text.block({ name }),
    run: () => setBlocked(client, player.id, true).then(() => toast(text.blocked({ name }))),
  };
}

/** Blocks a player, or lifts the block. */
export function BlockButton({ session: { client }, player }: SessionProps & { player: Player }): VNode | null {
  const answer = useOpponent(client, player.id);
  const [isAsking, setAsking] = useState(false);
  const unblock = (): Promise<void> => attempt(() => setBlocked(client, player.id, false));
  if (!isOffered('block')) return null;
  return (
    <>
      <Button variant="quiet" size="small" onClick={answer?.blocked ? unblock : () => setAsking(true)}>
        <span class="name">{(answer?.blocked ? text.unblock : text.block)({ name: isolate(player.name) })}</span>
      </Button>
      {isAsking && <ConfirmRequest {...blocking(client, player)} onClose={() => setAsking(false)} />}
    </>
  );
}
