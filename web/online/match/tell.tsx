// "Tell Ben": the turn, as a sentence and a link for a chat.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TurnLink } from '../../../api/matches/links/send-routes.ts';
import type { Client, View } from '../../../client/internal.ts';
import { place } from '../../account/place.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { lazyPart } from '../../core/ui/lazy-part.tsx';
import { toast } from '../../core/ui/toast.tsx';

const text = seatsText.tell;
const TellDialog = lazyPart(async () => (await import('./tell-dialog.tsx')).TellDialog);

export type Telling = {
  /** Whom the link is for. */
  seat: number;
  label: string;
  /** Its link is on the way. */
  isBusy: boolean;
  /** Call it in the tap itself, or a browser will not open its share sheet. */
  send(): void;
  /** Drops the link that is ready, after its key has been ended. */
  renew(): Promise<void>;
  /** Draw it too. It shows the link where neither sharing nor copying could be done at once. */
  dialog: VNode | null;
};

/** As the server chooses: whoever is next, or else an opponent. A host app tells its users in its own way. */
function readerOf({ players, seat, state, status, suspended }: View): number | null {
  const reader = state.turn === seat || status === 'over' ? 1 - (seat % 2) : state.turn;
  const isThere = players[reader] && !players[reader].deleted && !suspended?.includes(reader) && status !== 'cancelled';
  return isThere && (place === 'app' || place === 'seat') ? reader : null;
}

/** Null if there is nobody to tell. The link is fetched ahead whenever the match has stopped for someone else. */
export function useTelling(client: Client, view: View): Telling | null {
  const [isOpen, setOpen] = useState(false);
  const { id, state, status, pace, waiting } = view;
  const seat = readerOf(view);
  const isWanted = seat !== null && (isOpen || (!waiting && (pace === 'anytime' || status !== 'playing')));
  const turn = `${id} ${state.seq} ${status}`;
  const { answer, error, askAgain } = useAnswer(
    async () =>
      isWanted ? { turn, link: await client.request('POST', '/api/matches/:id/turn-link', { params: { id } }) } : null,
    [turn, isWanted],
    ON_RETURN,
  );
  if (seat === null) return null;
  const link = answer?.turn === turn ? answer.link : null;
  const name = isolate(seatName(view, seat));
  const label = text.action({ name });

  async function passOn({ url, text: sentence }: TurnLink): Promise<void> {
    try {
      if ('share' in navigator) return await navigator.share({ text: sentence, url });
      await (navigator as Navigator).clipboard.writeText(`${sentence} ${url}`);
      toast(text.copied({ name }));
    } catch (failure) {
      // Closing the sheet is a failure too, and needs no remark.
      if ((failure as Error).name !== 'AbortError') setOpen(true);
    }
  }

  const dialog = isOpen ? (
    <TellDialog {...{ label, link, error }} onRetry={askAgain} onClose={() => setOpen(false)} />
  ) : null;
  return {
    seat,
    label,
    isBusy: isWanted && !link && !error,
    send: () => (link ? void passOn(link) : setOpen(true)),
    renew: askAgain,
    dialog,
  };
}

/** Views that were saved by an earlier release do not say. Two who met in Quick match have no chat to send it to. */
export const needsTelling = ({ reachable, rated }: View, { seat }: Telling): boolean =>
  !rated && !reachable?.includes(seat);

type ButtonProps = { telling: Telling; isMain?: boolean; size?: 'small' };

export function TellButton({ telling, isMain, size }: ButtonProps): VNode {
  return (
    <Button
      class="tell"
      variant={isMain ? 'primary' : 'secondary'}
      size={size}
      icon="share"
      busy={telling.isBusy}
      onClick={telling.send}
    >
      <span class="name">{telling.label}</span>
    </Button>
  );
}

/** The button with all that it needs, for a list of matches. */
export function Tell({ client, view }: { client: Client; view: View }): VNode | null {
  const telling = useTelling(client, view);
  return (
    telling && (
      <>
        <TellButton telling={telling} size="small" />
        {telling.dialog}
      </>
    )
  );
}
