// What a framed match page tells the app around it.
import './compact.css';
import { effect } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { ApiError, FrameMessage } from '../../../client/internal.ts';
import { hasWon } from '../../../common/ending.ts';
import { place } from '../../account/place.ts';
import { readSite } from '../../core/site.ts';
import type { OnlineSession } from '../match/online-session.ts';
import { watchHeight } from './height.ts';

const isFramed = place === 'hosted' && window !== parent;
const SITE_RETRIES = 20;

document.documentElement.classList.toggle('framed', isFramed);
document.documentElement.classList.toggle('in-demo', place === 'demo');

/** The browser drops a message unless the parent is at the origin named, so nobody else can hear one. */
async function post(message: FrameMessage): Promise<void> {
  const { hostOrigins } = await readSite(SITE_RETRIES);
  // Where the browser says who the parent is, the console is spared a warning for each of the others.
  const known = location.ancestorOrigins?.[0];
  for (const origin of new Set([location.origin, ...hostOrigins])) {
    if (!hostOrigins.includes(known) || origin === known) parent.postMessage(message, origin);
  }
}

/** Posts each message unless the last of its type said the same. */
function createSender(): (message: FrameMessage) => void {
  const last = new Map<string, string>();
  return (message) => {
    const text = JSON.stringify(message);
    if (last.get(message.type) === text) return;
    last.set(message.type, text);
    post(message).catch(() => last.delete(message.type));
  };
}

function* messagesFor({ id: matchId, view, timeline }: OnlineSession): Generator<FrameMessage> {
  const { status, state, seat, waiting, ending, voided = false } = view.value;
  yield { type: 'carrom.ready', matchId, seat };
  const turn = status === 'playing' ? state.turn : waiting ? seat : null;
  yield { type: 'carrom.turn', matchId, seat: turn, yours: waiting, seq: state.seq };
  // A host may close the frame on the result, which must not cut the last shot short.
  if (status === 'cancelled' || (status === 'over' && timeline.settled.value)) {
    const result = status === 'over' ? state.result : null;
    yield { type: 'carrom.result', matchId, result, won: ending && hasWon(seat, ending), voided };
  }
}

/** Does nothing unless a host app has framed this page. */
export function useHostApp(matchId: string, session?: OnlineSession, failure?: ApiError | null): void {
  useEffect(() => {
    if (!isFramed) return undefined;
    const send = createSender();
    if (failure) send({ type: 'carrom.error', matchId, status: failure.status, code: failure.code });
    if (failure || !session) return undefined;
    const stopMessages = effect(() => {
      for (const message of messagesFor(session)) send(message);
    });
    const stopHeight = watchHeight((height) => send({ type: 'carrom.height', matchId, height }));
    return () => {
      stopMessages();
      stopHeight();
    };
  }, [session, failure]);
}
