import type { VNode } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { ENGINE } from '../../../shared-sim/index.ts';
import { guestAccount } from '../../account/guest-account.ts';
import { refreshProfile, signedIn } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { place } from '../../account/place.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { hasReplay, isChallenged, matchHref } from '../../core/network/views.ts';
import { Redirect } from '../../core/ui/redirect.ts';
import { Loading } from '../../core/ui/states.tsx';
import { CallBar } from '../../online/call/call-bar.tsx';
import { dropCarriedCall } from '../../online/call/voice.ts';
import { reportHashes } from '../../online/demo/report.ts';
import { useHostApp } from '../../online/frame/host-app.ts';
import { Challenge } from '../../online/invite/challenge.tsx';
import { InviteScreen } from '../../online/invite/invite-screen.tsx';
import { Lobby } from '../../online/invite/lobby.tsx';
import { MatchReplay, MatchResult } from '../../online/match/after-match.tsx';
import { MessagesSheet } from '../../online/match/messages-sheet.tsx';
import { ShotNotices } from '../../online/match/notices.tsx';
import { OnlinePlay } from '../../online/match/online-play.tsx';
import { OnlineSession, type SessionProps } from '../../online/match/online-session.ts';
import { openMatch } from '../../online/match/opening.ts';
import { SheetClock } from '../../online/match/sheet-clock.tsx';
import { Cancelled, MatchFrame, Outdated, Refused } from '../../online/match/unavailable.tsx';
import { UnreadItems } from '../../online/match/unread-items.tsx';
import { LatestMessages } from '../../online/messages/previews.tsx';
import { Reporting } from '../../online/report.tsx';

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
  if (status === 'cancelled' && !(part === 'replay' && hasReplay(view))) {
    return (
      <MatchFrame>
        <CallBar session={session} />
        <ShotNotices session={session} />
        <UnreadItems session={session} />
        <Cancelled session={session} />
        <LatestMessages conversation={session.conversation} />
      </MatchFrame>
    );
  }
  if (isChallenged(view)) return <Challenge session={session} />;
  if (status === 'open' && players.length === 4) return <Lobby session={session} />;
  if (code && (part === 'invite' || session.locked.value)) return <InviteScreen session={session} code={code} />;
  if (part === 'replay') return <MatchReplay session={session} />;
  if (part === 'result' && status === 'over') return <MatchResult session={session} />;
  return part ? <Redirect to={matchHref(view)} /> : <OnlinePlay session={session} />;
}

function OneMatch({ id }: { id: string }): VNode {
  const { answer, error, askAgain } = useAnswer(() => openSession(id), []);
  const session = answer === 'outdated' ? undefined : answer;
  const failure = error ?? session?.failure.value;
  // First, so that it hangs up while there is still a socket to say so.
  useLayoutEffect(() => (failure ? undefined : session?.voice.run()), [session, failure]);
  useLayoutEffect(() => () => dropCarriedCall(id), [Boolean(failure) || answer === 'outdated']);
  useLayoutEffect(() => session?.run(), [session]);
  useLayoutEffect(() => (session && place === 'demo' ? reportHashes(session) : undefined), [session]);
  useHostApp(id, session, failure);

  // The profile holds the number of matches waiting, which the app's badge follows.
  useEffect(() => void refreshProfile(), [failure?.status, session?.view.value.waiting]);
  // The match may be open to whoever has taken the refused player's place.
  useEffect(() => void (failure && askAgain()), [signedIn.value?.player.id]);
  if (session && !failure)
    return (
      <>
        <Stage session={session} />
        <MessagesSheet session={session} />
        <SheetClock session={session} />
      </>
    );
  return (
    <MatchFrame>
      {failure ? <Refused error={failure} onRetry={askAgain} /> : answer ? <Outdated /> : <Loading />}
    </MatchFrame>
  );
}

/** One session serves a match's invite, board, result and replay, so that moving between them fetches nothing. */
export default function MatchScreen(): VNode {
  const { id } = useRoute().params;
  return (
    <>
      <OneMatch key={id} id={id} />
      <Reporting />
    </>
  );
}
