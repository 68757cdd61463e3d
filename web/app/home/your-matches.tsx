import { unreadText } from '../../core/text/unread-items.ts';
import './your-matches.css';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { View } from '../../../client/internal.ts';
import { sideOf } from '../../../shared-sim/internal.ts';
import { refreshProfile } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { attempt, useTask } from '../../core/network/use-task.ts';
import { matchHref, useTimeLeft, useWaited } from '../../core/network/views.ts';
import { onlineText } from '../../core/text/online.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { type MatchList, useMatchList } from './match-list.ts';
import { summarise } from './summary.ts';
import { Thumbnail } from './thumbnail.tsx';

type RowProps = { view: View; list: MatchList };

const text = onlineText.list;

function ClearButton({ view: { id, cleared }, title, list }: RowProps & { title: string }): VNode {
  const restore = (): Promise<void> => attempt(() => list.setCleared(id, false));
  const clear = (): Promise<void> => attempt(() => list.setCleared(id, true));
  if (cleared) return <IconButton icon="plus" label={text.restore({ title })} onClick={restore} />;
  return <IconButton icon="close" label={text.clear({ title })} onClick={clear} />;
}

function MatchRow({ view, list }: RowProps): VNode {
  const { client, outbox } = ownAccount;
  const { title, status, urgent, score, unread } = summarise(view, client.serverNow());
  const left = useTimeLeft(view, client);
  const waited = useWaited(view, client);
  const unsent = outbox.of('move', view.id).length;
  // Shots that are still to be sent make the server's account of the turn out of date. A refused one does not.
  const trouble = unsent > 0 && !view.endedAt && text.unsent({ shots: unsent });
  const details = [
    view.pace === 'live' && view.endedAt === null && text.live,
    !trouble && waited,
    left && onlineText.left(left),
  ].filter(Boolean);
  return (
    <li class={`match-row card ${urgent && !trouble ? 'urgent' : ''} ${view.endedAt ? 'ended' : ''}`}>
      <a href={matchHref(view)}>
        <Thumbnail {...view.state} view={sideOf(view.seat, view.state.setup.seats)} />
        <span>
          <strong class="name">{title}</strong>
          <span class="field-hint user-text">
            <span class={trouble ? 'match-trouble' : 'match-status'}>{trouble || status}</span>
            {details.map((detail) => ` · ${detail}`)}
          </span>
          {outbox.of('dropped-moves', view.id).length > 0 && (
            <span class="field-hint match-trouble">{text.refused}</span>
          )}
          {outbox.of('message', view.id).some(({ held }) => !held) && (
            <span class="field-hint match-trouble">{unreadText.messageUnsent}</span>
          )}
          {view.notes.some(({ type }) => type === 'message') && (
            <span class="field-hint match-unread">
              <Icon name="chat" /> {unreadText.newMessage}
            </span>
          )}
          {unread.length > 0 && <span class="field-hint user-text match-unread-items">{unread.join(' ')}</span>}
        </span>
        {score ? <span class="match-score">{score}</span> : !view.endedAt && <Icon name="forward" />}
      </a>
      {view.endedAt && <ClearButton view={view} list={list} title={title} />}
    </li>
  );
}

/** The record and the badge are the profile's, and must keep up with the list. */
function useProfileInStep({ views, error }: MatchList): void {
  const statuses = views
    .map(({ id, status, waiting }) => `${id} ${status} ${waiting}`)
    .sort()
    .join();
  const known = useRef(statuses);
  useEffect(() => {
    if (statuses !== known.current) void refreshProfile();
    known.current = statuses;
  }, [statuses]);
  const isSignedOut = error?.status === 401;
  useEffect(() => void (isSignedOut && refreshProfile()), [isSignedOut]);
}

/** Home's list of online matches. Nothing until there is one. */
export function YourMatches(): VNode | null {
  const list = useMatchList();
  const more = useTask();
  const { views, error, hasMore, hidesCleared } = list;
  useProfileInStep(list);
  if (views.length === 0 && !hidesCleared) return null;
  return (
    <Section title={text.title} plain>
      {error && (
        <Notice tone="warn" icon="offline">
          {error.status === 0 ? text.offline : error.message}
        </Notice>
      )}
      <ul class="plain-list match-rows">
        {views.map((view) => (
          <MatchRow key={view.id} view={view} list={list} />
        ))}
      </ul>
      {!hasMore && hidesCleared && (
        <Button variant="quiet" size="small" busy={more.busy} onClick={() => more.run(list.showCleared)}>
          {text.showCleared}
        </Button>
      )}
      {hasMore && (
        <Button variant="quiet" icon="down" busy={more.busy} onClick={() => more.run(list.showMore)}>
          {text.more}
        </Button>
      )}
    </Section>
  );
}
