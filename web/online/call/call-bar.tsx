import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Client, View } from '../../../client/internal.ts';
import { chime } from '../../board/feedback.ts';
import { useOpponent } from '../../core/network/opponent.ts';
import { namesAt } from '../../core/network/views.ts';
import { liveText } from '../../core/text/live.ts';
import { shellText } from '../../core/text/shell.ts';
import { filled } from '../../core/text/values.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Strip } from '../../core/ui/strip.tsx';
import type { LiveLink } from '../live/link.ts';
import type { Call } from './call.ts';
import type { Cause, Ending } from './signals.ts';
import type { Voice } from './voice.ts';

type CallProps = { session: { client: Client; voice: Voice; live: LiveLink; view: ReadonlySignal<View> } };

const text = liveText.call;
const RING_EVERY_MS = 2000;
const ORDINARY_ENDING_MS = 5000;
/** These are no fault, and need not stay on screen. */
const ORDINARY: Cause[] = ['hungUp', 'declined', 'unanswered'];

/** Offered while there is someone whom it would ring. */
export function CallButton({ session: { client, voice, live, view } }: CallProps): VNode | null {
  const { seat, players } = view.value;
  const others = players.filter((_, other) => other !== seat && live.canRing(other));
  const only = useOpponent(client, others.length === 1 ? others[0]?.id : undefined);
  if (others.length === 0 || only?.blocked || voice.call.value) return null;
  return <IconButton icon="call" label={text.start} onClick={() => voice.join()} />;
}

function ring(): void {
  chime(200);
}

function Incoming({ session: { voice, view } }: CallProps): VNode {
  useEffect(() => {
    if (!voice.mayRing()) return undefined;
    ring();
    const timer = setInterval(ring, RING_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Strip
      tone="ringing"
      icon="call"
      urgent
      text={text.incoming({ names: namesAt(view.value, voice.ringer.callers.value) })}
    >
      <Button size="small" variant="primary" onClick={() => voice.join()}>
        {text.accept}
      </Button>
      <IconButton icon="hangUp" variant="danger" label={text.decline} onClick={() => voice.decline()} />
    </Strip>
  );
}

function InCall({ session: { voice, view }, call }: CallProps & { call: Call | 'opening' }): VNode {
  const peers = call === 'opening' ? [] : [...call.peers.value.values()];
  const states = peers.map(({ state }) => state.value);
  const talking = peers.flatMap(({ seat, state }) => (state.value === 'connected' ? seat : []));

  function describe(): string {
    if (call === 'opening') return text.opening;
    if (talking.length > 0) return text.talking({ names: namesAt(view.value, talking) });
    if (peers.length === 0) return text.calling;
    return states.includes('reconnecting') ? text.reconnecting : text.connecting;
  }
  return (
    <Strip tone={talking.length > 0 ? 'good' : 'info'} icon="call" text={describe()}>
      {call !== 'opening' && (
        <IconButton
          icon={call.muted.value ? 'muted' : 'microphone'}
          label={text.mute}
          pressed={call.muted.value}
          onClick={() => call.setMuted(!call.muted.peek())}
        />
      )}
      <IconButton icon="hangUp" variant="danger" label={text.hangUp} onClick={() => voice.hangUp()} />
    </Strip>
  );
}

function Ended({ session: { voice, view }, ending }: CallProps & { ending: Ending }): VNode {
  const isOrdinary = ORDINARY.includes(ending.cause);
  const dismiss = (): void => {
    voice.ending.value = null;
  };
  useEffect(() => {
    const timer = isOrdinary ? setTimeout(dismiss, ORDINARY_ENDING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [ending]);
  const name = ending.seat === undefined ? '' : namesAt(view.value, [ending.seat]);
  return (
    <Strip tone={isOrdinary ? 'info' : 'warn'} icon="hangUp" urgent text={filled(text.endings[ending.cause], { name })}>
      <IconButton icon="close" label={shellText.dismiss} onClick={dismiss} />
    </Strip>
  );
}

/** A call that is ringing or under way, and how the last one ended. */
export function CallBar({ session }: CallProps): VNode {
  const { call, ringer, ending } = session.voice;
  const isRinging = !call.value && ringer.callers.value.length > 0;
  return (
    <>
      {call.value && <InCall session={session} call={call.value} />}
      {isRinging && <Incoming session={session} />}
      {ending.value && !isRinging && <Ended session={session} ending={ending.value} />}
    </>
  );
}
