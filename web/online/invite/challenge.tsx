import type { VNode } from 'preact';
import { homeHref } from '../../account/place.ts';
import { useTask } from '../../core/network/use-task.ts';
import { seatName } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { isolate } from '../../core/text/isolate.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { headStartIn } from '../../game/setup/head-start.ts';
import { CallBar } from '../call/call-bar.tsx';
import type { SessionProps } from '../match/online-session.ts';
import { BlockButton, HeadToHead } from '../match/opponent.tsx';
import { LatestMessages, MessagesButton } from '../messages/previews.tsx';
import { TermsCard, termsOf } from './terms.tsx';

const text = inviteText.challenge;

/** A challenge or a rematch, for the player who has yet to answer it. */
export function Challenge({ session }: SessionProps): VNode {
  const view = session.view.value;
  const host = view.players[view.host];
  const task = useTask();
  const answer = (path: '/acceptance' | '/cancellation') => (): Promise<void> =>
    task.run(() => session.request('POST', path));
  return (
    <Screen title={text.title} back={homeHref} actions={<MessagesButton conversation={session.conversation} />}>
      <CallBar session={session} />
      <TermsCard
        heading={text.from({ name: isolate(seatName(view, view.host)) })}
        terms={termsOf(view)}
        headStart={headStartIn(view)}
      >
        <HeadToHead session={session} />
      </TermsCard>
      <div class="stack">
        {task.error && <Notice tone="danger">{task.error}</Notice>}
        <Button variant="primary" size="large" icon="check" busy={task.busy} onClick={answer('/acceptance')}>
          {text.accept}
        </Button>
        <Button disabled={task.busy} onClick={answer('/cancellation')}>
          {text.decline}
        </Button>
        {host && <BlockButton session={session} player={host} />}
      </div>
      <LatestMessages conversation={session.conversation} />
    </Screen>
  );
}
