import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { ENGINE } from '../../shared-sim/index.ts';
import { CalledOff } from '../live/quick/called-off.tsx';
import { CallBar } from '../live/voice/call-bar.tsx';
import { reportHashes } from '../online/demo/report.ts';
import { guestAccount } from '../online/guest-account.ts';
import { refreshProfile } from '../online/identity.ts';
import { Challenge } from '../online/invite/challenge.tsx';
import { InviteScreen } from '../online/invite/invite-screen.tsx';
import { Lobby } from '../online/invite/lobby.tsx';
import { MatchReplay, MatchResult } from '../online/match/after-match.tsx';
import { MatchTable } from '../online/match/match-table.tsx';
import type { SessionProps } from '../online/match/session-props.ts';
import { Cancelled, MatchFrame, Outdated, Refused } from '../online/match/unavailable.tsx';
import { ownAccount } from '../online/own-account.ts';
import { place } from '../online/place.ts';
import { openMatch } from '../online/play/opening.ts';
import { OnlineSession } from '../online/play/session.ts';
import { useAnswer } from '../online/use-answer.ts';
import { isChallenged, matchHref } from '../online/views.ts';
import { Redirect } from '../ui/redirect.ts';
import { Loading } from '../ui/states.tsx';

async function openSession(id: string): Promise<OnlineSession | 'outdated'> {
  const account = place === 'app' ? ownAccount : await guestAccount(id);
  const opening = await openMatch(account, id);
  return opening.view.state.setup.engine > ENGINE ? 'outdated' : new OnlineSession(account, opening);
}

/** Picks the screen for the stage that the match has reached, and the part of it that the address names. */
function Stage({ session }: SessionProps): VNode {
  const { part } = useRoute().params;
  const view = session.view.value;
  const { status, code, players } = view;
  if (status === 'cancelled') {
    return (
      <MatchFrame>
        <CallBar session={session} />
        {view.rated ? <CalledOff /> : <Cancelled />}
      </MatchFrame>
    );
  }
  if (isChallenged(view)) return <Challenge session={session} />;
  if (status === 'open' && players.length === 4) return <Lobby session={session} />;
  if (code && (part === 'invite' || session.locked.value)) return <InviteScreen session={session} code={code} />;
  if (part === 'replay') return <MatchReplay session={session} />;
  if (part === 'result' && status === 'over') return <MatchResult session={session} />;
  return part ? <Redirect to={matchHref(view)} /> : <MatchTable session={session} />;
}

function OneMatch({ id }: { id: string }): VNode {
  const { answer, error, askAgain } = useAnswer(() => openSession(id), []);
  const session = answer === 'outdated' ? undefined : answer;
  const failure = error ?? session?.failure.value;
  // First, so that it hangs up while there is still a socket to say so.
  useLayoutEffect(() => (failure ? undefined : session?.voice.run()), [session, failure]);
  useLayoutEffect(() => session?.run(), [session]);
  useLayoutEffect(() => (session && place === 'demo' ? reportHashes(session) : undefined), [session]);

  // The profile holds the number of matches waiting, which the app's badge follows.
  useEffect(() => void refreshProfile(), [failure?.status, session?.view.value.waiting]);
  if (session && !failure) return <Stage session={session} />;
  return (
    <MatchFrame>
      {failure ? <Refused error={failure} onRetry={askAgain} /> : answer ? <Outdated /> : <Loading />}
    </MatchFrame>
  );
}

/** One session serves a match's invite, board, result and replay, so that moving between them fetches nothing. */
export default function MatchScreen(): VNode {
  const { id } = useRoute().params;
  return <OneMatch key={id} id={id} />;
}
