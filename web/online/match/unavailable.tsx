// What is shown in place of a match that cannot be played.

import type { ComponentChildren, VNode } from 'preact';
import type { ApiError } from '../../../client/internal.ts';
import { hasWon } from '../../../common/ending.ts';
import { unknownPlayer } from '../../account/identity.ts';
import { homeHref, place } from '../../account/place.ts';
import { UnknownPlayer } from '../../account/unknown-player.tsx';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { endingFor, hasReplay, matchHref } from '../../core/network/views.ts';
import { SiteLinks } from '../../core/site-links.tsx';
import { liveText } from '../../core/text/live.ts';
import { matchText as text } from '../../core/text/match.ts';
import { onlineText } from '../../core/text/online.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, ErrorState, Loading } from '../../core/ui/states.tsx';
import { updateNow } from '../../core/updates.ts';
import { ToCompetition, useFixture } from './fixture.tsx';
import { NoSeat } from './no-seat.tsx';
import type { SessionProps } from './online-session.ts';
import { useEndingSeen } from './unread-items.tsx';

export function MatchFrame({ children }: { children: ComponentChildren }): VNode {
  return (
    <Screen title={text.title} back={homeHref}>
      {children}
    </Screen>
  );
}

export function Refused({ error, onRetry }: { error: ApiError; onRetry(): void }): VNode {
  const { status, code, message } = error;
  // A guest page has no notice of the app's to say why.
  if (code === 'suspended' && place !== 'app') {
    return (
      <EmptyState icon="key" title={onlineText.suspended} detail={message}>
        <SiteLinks />
      </EmptyState>
    );
  }
  if (code === 'removed') return <EmptyState icon="people" title={text.removed} detail={message} />;
  if (status !== 401 && status !== 404) return <Failure error={error} onRetry={onRetry} />;
  if (place === 'seat') return <EmptyState icon="key" {...seatsText.turn.ended} />;
  if (place !== 'app') {
    const signedOut = code === 'bad_ticket' ? text.guest.usedTicket : text.guest.noTicket;
    return <ErrorState icon="key" title={text.guest.title} detail={status === 404 ? message : signedOut} />;
  }
  if (unknownPlayer.value) return <UnknownPlayer />;
  return <NoSeat />;
}

/** A match that was not played out. Its competition may have given it a winner all the same. */
export function Cancelled({ session }: SessionProps): VNode {
  const view = session.view.value;
  const fixture = useFixture(session);
  useEndingSeen(session);
  return (
    <EmptyState
      icon={view.ending && hasWon(view.seat, view.ending) ? 'trophy' : 'flag'}
      title={text.title}
      {...endingFor(view)}
    >
      {fixture && <ToCompetition fixture={fixture} />}
      {place === 'app' && !fixture && (
        <Button variant="primary" icon={view.rated ? 'bolt' : 'invite'} href={view.rated ? '/quick' : '/new'}>
          {view.rated ? liveText.quick.again : text.newMatch}
        </Button>
      )}
      {hasReplay(view) && (
        <Button icon="play" href={matchHref(view, 'replay')}>
          {text.replay}
        </Button>
      )}
    </EmptyState>
  );
}

/** This bundle cannot simulate the match's engine, so it fetches the version that can, which reloads the page. */
export function Outdated(): VNode {
  const { answer: isUpdating, askAgain } = useAnswer(updateNow, []);
  const { busy, ...failed } = text.update;
  return isUpdating === false ? <ErrorState {...failed} onRetry={askAgain} /> : <Loading label={busy} />;
}
