import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Reaction } from '../../../api/social/schemas.ts';
import { attempt } from '../../core/network/use-task.ts';
import { seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText as text } from '../../core/text/match.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Name } from '../../core/ui/name.tsx';
import type { SessionProps } from './online-session.ts';

const EMOJI = Object.keys(text.emoji) as Reaction['emoji'][];
const SHOWN_MS = 5000;

export function ReactButton({ session }: SessionProps): VNode | null {
  const [seq, setSeq] = useState<number | null>(null);
  const { seat, state, status } = session.view.value;
  if (status !== 'playing') return null;
  const lastShot = Math.min(session.timeline.shown.value.seq, state.seq);
  return (
    <>
      <IconButton icon="smile" label={text.react} disabled={lastShot === 0} onClick={() => setSeq(lastShot)} />
      {seq !== null && (
        <Dialog title={text.reactTitle} onClose={() => setSeq(null)}>
          <div class="emoji-choices">
            {EMOJI.map((emoji) => (
              <button
                key={emoji}
                type="button"
                onClick={() => {
                  setSeq(null);
                  void attempt(() => session.reactions.send({ seq, seat, emoji }));
                }}
              >
                <span aria-hidden="true">{emoji}</span>
                {text.emoji[emoji]}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Each seat's newest reaction, for a few seconds: as it is made, or as a player who was away reaches its shot. */
export function ReactionBubbles({ session }: SessionProps): VNode {
  const { reactions, timeline } = session;
  const view = session.view.value;
  const [shown, setShown] = useState<Reaction[]>([]);
  const show = (added: Reaction[]): void =>
    setShown((old) => [...old.filter(({ seat }) => added.every((other) => other.seat !== seat)), ...added]);

  const { seq } = timeline.shown.value;
  const onThisShot = reactions.all.value.filter((reaction) => reaction.seq === seq && reaction.seat !== view.seat);
  const newest = reactions.newest.value;
  useEffect(() => void (onThisShot.length > 0 && show(onThisShot)), [JSON.stringify(onThisShot)]);
  useEffect(() => void (newest && newest.seq <= seq && show([newest])), [newest]);
  useEffect(() => {
    if (shown.length === 0) return undefined;
    const timer = setTimeout(() => setShown([]), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div class="reaction-bubbles" aria-live="polite">
      {shown.map(({ seat, emoji }) => (
        <p key={`${seat}${emoji}`}>
          <span class="visually-hidden">
            {text.reacted({ name: isolate(seatName(view, seat)), emoji: text.emoji[emoji] })}
          </span>
          <span aria-hidden="true">
            <b>{emoji}</b> <Name>{seatName(view, seat)}</Name>
          </span>
        </p>
      ))}
    </div>
  );
}
