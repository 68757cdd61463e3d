// What a player's own device says about the links of a friendly match.
import type { VNode } from 'preact';
import type { Player, View } from '../../../client/internal.ts';
import { profile } from '../../account/identity.ts';
import { OpponentsLeave } from '../../account/seats/leave.tsx';
import { attempt } from '../../core/network/use-task.ts';
import { otherPlayers } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import type { SessionProps } from './online-session.ts';

const text = seatsText.leave;

/** The opponent whose links could have a key, if this device may say whether they do. */
export function linkedOpponent(view: View): Player | undefined {
  const maySay = profile.value !== null && !profile.value.managed;
  return maySay && view.players.length === 2 && !view.rated && !view.finishBy ? otherPlayers(view)[0] : undefined;
}

type DialogProps = SessionProps & { opponent: Player; onReplaced?(): Promise<void>; onClose(): void };

export function TurnLinksDialog({ session, opponent, onReplaced, onClose }: DialogProps): VNode {
  const replace = (): Promise<void> =>
    attempt(() => session.request('DELETE', '/turn-link').then(onReplaced).then(onClose), text.replaced);
  return (
    <Dialog title={text.menu} onClose={onClose}>
      <OpponentsLeave opponent={opponent} />
      <p class="muted user-text">{text.replaceHint({ name: isolate(opponent.name) })}</p>
      <Button onClick={replace}>{text.replace}</Button>
    </Dialog>
  );
}

/** Someone who lives by links may never see Home, where the question is put. */
export function SeatUsesLine(): VNode | null {
  if (!profile.value?.seatUses) return null;
  return (
    <a class="turn-time" href="/settings">
      <Icon name="key" />
      <span>{seatsText.uses.banner}</span>
    </a>
  );
}
