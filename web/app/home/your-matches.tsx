import { unreadText } from '../../core/text/unread-items.ts';
import './your-matches.css';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { View } from '../../../client/internal.ts';
import { sideOf } from '../../../shared-sim/internal.ts';
import { refreshProfile } from '../../account/identity.ts';
import { ownAccount } from '../../account/own-account.ts';
import { onReturn } from '../../core/network/returning.ts';
import { attempt, useTask } from '../../core/network/use-task.ts';
import { matchHref, useTimeLeft, useWaited } from '../../core/network/views.ts';
import { onlineText } from '../../core/text/online.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { MatchList } from './match-list.ts';
import { summarise } from './summary.ts';
import { Thumbnail } from './thumbnail.tsx';

type RowProps = { view: View; list: MatchList };

const text = onlineText.list;
const POLL_MS = 10_000;
/** A list that has been opened further than this is being searched, and is left still until the player returns to it. */
const MAX_POLLED = 100;

function ClearButton({ view: { id, cleared }, title, list }: RowProps & { title: string }): VNode {
  const restore = (): Promise<void> => attempt(() => list.setCleared(id, false));
  const clear = (): Promise<void> => attempt(() => list.setCleared(id, true));
  if (cleared) return <IconButton icon="plus" label={text.restore({ title })} onClick={restore} />;
  return <IconButton icon="close" label={text.clear({ title })} onClick={clear} />;
}

function MatchRow({ view, list }: RowProps): VNode {
  const { client, outbox } = ownAccount;
  const { title, standing, urgent, score, news } = summarise(view, client.serverNow());
  const left = useTimeLeft(view, client);
  const waited = useWaited(view, client);
  const unsent = outbox.of('move', view.id).length;
  // Shots that are still to be sent make the server's account of the turn out of date. A refused one does not.
  const trouble = unsent > 0 && !view.endedAt && text.unsent({ shots: unsent });
  const notes = [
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
            <span class={trouble ? 'match-trouble' : 'match-standing'}>{trouble || standing}</span>
            {notes.map((note) => ` · ${note}`)}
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
          {news.length > 0 && <span class="field-hint user-text match-news">{news.join(' ')}</span>}
        </span>
        {score ? <span class="match-score">{score}</span> : !view.endedAt && <Icon name="forward" />}
      </a>
      {view.endedAt && <ClearButton view={view} list={list} title={title} />}
    </li>
  );
}

function useMatchList(): MatchList {
  const list = useMemo(() => new MatchList(ownAccount), []);
  const unsent = list.views.value.slice(0, MAX_POLLED).some(({ id }) => ownAccount.outbox.of('move', id).length > 0);
  useEffect(() => void list.refresh(), [unsent]);
  useEffect(() => {
    const poll = setInterval(() => document.hidden || list.shown.peek() > MAX_POLLED || list.refresh(), POLL_MS);
    const stop = onReturn(() => void Promise.all([list.refresh(), refreshProfile()]));
    return () => {
      clearInterval(poll);
      stop();
    };
  }, []);
  // The record and the badge are the profile's, and must keep up with the list.
  const standings = list.views.value
    .map(({ id, status, waiting }) => `${id} ${status} ${waiting}`)
    .sort()
    .join();
  const known = useRef(standings);
  useEffect(() => {
    if (standings !== known.current) void refreshProfile();
    known.current = standings;
  }, [standings]);
  const isSignedOut = list.error.value?.status === 401;
  useEffect(() => void (isSignedOut && refreshProfile()), [isSignedOut]);
  return list;
}

/** Home's list of online matches. Nothing until there is one. */
export function YourMatches(): VNode | null {
  const list = useMatchList();
  const more = useTask();
  const views = list.views.value;
  const error = list.error.value;
  if (views.length === 0 && !list.hidesCleared.value) return null;
  const shown = list.shown.value;
  const hasMore = views.length > shown || list.hasNextPage.value;
  return (
    <Section title={text.title} plain>
      {error && (
        <Notice tone="warn" icon="offline">
          {error.status === 0 ? text.offline : error.message}
        </Notice>
      )}
      <ul class="plain-list match-rows">
        {views.slice(0, shown).map((view) => (
          <MatchRow key={view.id} view={view} list={list} />
        ))}
      </ul>
      {!hasMore && list.hidesCleared.value && (
        <Button variant="quiet" size="small" busy={more.busy} onClick={() => more.run(() => list.showCleared())}>
          {text.showCleared}
        </Button>
      )}
      {hasMore && (
        <Button variant="quiet" icon="down" busy={more.busy} onClick={() => more.run(() => list.showMore())}>
          {text.more}
        </Button>
      )}
    </Section>
  );
}
