import { isSeatOnly } from '../../account/identity.ts';
import { LeaveQuestion } from '../../account/seats/leave.tsx';
import { WayBackOffer } from '../../account/way-back.tsx';
import { LatestMessages, MessagesAt, MessagesButton } from '../messages/previews.tsx';
import { needsTelling, TellButton, useTelling } from './tell.tsx';
import { linkedOpponent, SeatUsesLine } from './turn-links.tsx';
import './match.css';
import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type MatchRecord, teamOf } from '../../../shared-sim/internal.ts';
import { isOffered } from '../../account/offered.ts';
import { homeHref, place } from '../../account/place.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { matchHref, otherPlayers, seatNames } from '../../core/network/views.ts';
import { liveText } from '../../core/text/live.ts';
import { matchText as text } from '../../core/text/match.ts';
import { locale } from '../../core/text/messages.ts';
import { resultText } from '../../core/text/result.ts';
import { Button } from '../../core/ui/button.tsx';
import { Disclosure } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Loading, Notice, OfflineState } from '../../core/ui/states.tsx';
import { ReplayView } from '../../game/replay/replay-view.tsx';
import { ResultView } from '../../game/result/result-view.tsx';
import { CallBar, CallButton } from '../call/call-bar.tsx';
import { ReportButton } from '../report.tsx';
import { ToCompetition, useFixture } from './fixture.tsx';
import { NextMatch } from './meanwhile.tsx';
import { ShotNotices } from './notices.tsx';
import type { SessionProps } from './online-session.ts';
import { BlockButton, HeadToHead } from './opponent.tsx';
import { MatchGoesOn } from './pace.tsx';
import { WinnersQuestion } from './question.tsx';
import { Rematch } from './rematch.tsx';
import { UnreadItems, useEndingSeen } from './unread-items.tsx';
import { WatchLinkButton } from './watch-link.tsx';

function NoRecord({ session }: SessionProps): VNode {
  return session.live.connection.value === 'offline' ? <OfflineState {...text.noHistory} /> : <Loading />;
}

/** What the match did to the player's standing, where that needs saying. */
function Consequence({ session }: SessionProps): VNode | null {
  const { id, seat, rated, counted, ending } = session.view.value;
  const { answer } = useAnswer(
    async () =>
      rated && counted ? session.client.request('GET', '/api/matches/:id/rating', { params: { id } }) : null,
    [counted],
  );
  if (answer?.move?.change === 0 && ending?.winner === seat) {
    return <Notice>{text.result.noPoints({ score: answer.move.score })}</Notice>;
  }
  if (answer?.move) {
    const change = answer.move.change.toLocaleString(locale(), { signDisplay: 'exceptZero' });
    return <p class="head-to-head">{text.result.rating({ score: answer.move.score, change })}</p>;
  }
  return null;
}

/** With a stranger they are at hand, and with a friend one level down. */
function BlockOrReport({ session }: SessionProps): VNode {
  const view = session.view.value;
  const buttons = (
    <div class="row centred">
      {otherPlayers(view).map((player) => (
        <BlockButton key={player.id} session={session} player={player} />
      ))}
      {otherPlayers(view).map((player) => (
        <ReportButton key={player.id} client={session.client} player={player} matchId={view.id} />
      ))}
    </div>
  );
  const isFolded = !view.rated && otherPlayers(view).length > 0 && isOffered('block') && isOffered('report');
  return isFolded ? <Disclosure summary={text.blockOrReport}>{buttons}</Disclosure> : buttons;
}

export function MatchResult({ session }: SessionProps): VNode {
  useEndingSeen(session);
  const view = session.view.value;
  const record = session.record.value;
  // A question put to this player is likely what brought them here, so it goes first.
  const isAsked = view.question !== null && teamOf(view.question.seat) !== teamOf(view.seat);
  const telling = useTelling(session.client, view);
  const fixture = useFixture(session);
  const opponent = linkedOpponent(view);
  // Whoever made the last move knows the result, and the other side may not.
  const isNews =
    telling &&
    needsTelling(view, telling) &&
    session.live.presenceOf(telling.seat) !== 'here' &&
    record?.actions.at(-1)?.seat === view.seat;
  // Someone who has come straight to the result has nothing left to be surprised by.
  useEffect(() => session.timeline.jump(session.timeline.latest.peek()), []);
  return (
    <Screen
      title={resultText.title}
      back={homeHref}
      actions={
        <>
          <CallButton session={session} />
          <MessagesButton conversation={session.conversation} />
        </>
      }
    >
      <CallBar session={session} />
      <ShotNotices session={session} />
      <UnreadItems session={session} />
      <SeatUsesLine />
      {!record && <NoRecord session={session} />}
      {record && (
        <ResultView record={record} names={seatNames(view)} seat={view.seat} ending={view.ending}>
          <Consequence session={session} />
          <HeadToHead session={session} />
          {isAsked && <WinnersQuestion session={session} />}
          {fixture && <ToCompetition fixture={fixture} />}
          {isNews && <TellButton telling={telling} isMain />}
          <Rematch session={session} isMain={!isNews && !fixture} />
          {view.rated && place === 'app' && (
            <Button icon="bolt" href="/quick">
              {liveText.quick.again}
            </Button>
          )}
          <div class="row fill">
            <Button icon="play" href={matchHref(view, 'replay')}>
              {text.replay}
            </Button>
            {telling && !isNews && !view.rated && <TellButton telling={telling} />}
            <NextMatch session={session} />
          </div>
          <WayBackOffer matchId={view.id} />
          {opponent && <LeaveQuestion opponent={opponent} />}
          <LatestMessages conversation={session.conversation} />
          {!isAsked && !isSeatOnly() && <WinnersQuestion session={session} />}
        </ResultView>
      )}
      {telling?.dialog}
      <BlockOrReport session={session} />
    </Screen>
  );
}

/** Trying other shots from a position is for afterwards: during a match it would be a rehearsal. */
export function MatchReplay({ session }: SessionProps): VNode {
  const view = session.view.value;
  const played = session.record.value;
  const { createdAt, endedAt } = view;
  const names = seatNames(view);
  const record = useMemo(
    (): MatchRecord | null => played && { ...played, meta: { players: names, createdAt, endedAt } },
    [played, endedAt],
  );
  const isOver = view.status === 'over';
  const back = matchHref(view, isOver ? 'result' : undefined);
  if (record)
    return (
      <ReplayView
        record={record}
        names={names}
        seat={view.seat}
        explorable={isOver}
        messagesAt={(seq) => <MessagesAt conversation={session.conversation} matchId={view.id} seq={seq} />}
        back={back}
        actions={<WatchLinkButton session={session} />}
      >
        <MatchGoesOn session={session} />
        <CallBar session={session} />
      </ReplayView>
    );
  return (
    <Screen title={text.replay} back={back}>
      <NoRecord session={session} />
    </Screen>
  );
}
