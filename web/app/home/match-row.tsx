import './your-matches.css';
import type { ComponentChildren, VNode } from 'preact';
import type { View } from '../../../client/internal.ts';
import { sideOf } from '../../../shared-sim/internal.ts';
import { ownAccount } from '../../account/own-account.ts';
import { claimInWords } from '../../core/network/unread-items.ts';
import { matchHref, useTimeLeft, useWaited } from '../../core/network/views.ts';
import { onlineText } from '../../core/text/online.ts';
import { unreadText } from '../../core/text/unread-items.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import { summarise } from './summary.ts';
import { TellWaiting } from './tell-waiting.tsx';
import { Thumbnail } from './thumbnail.tsx';

const text = onlineText.list;

type Props = {
  view: View;
  /** In place of the other side's names. */
  title?: string;
  /** A line under the title. */
  about?: string | false;
  /** Other matches that the row stands for. Their trouble shows here too. */
  others?: View[];
  /** A second link, at the row's end. It takes the place of the match's score. */
  children?: ComponentChildren;
};

/** A match and what is waiting in it. It leads to the board, or to the result. */
export function MatchRow({ view, title, about, others = [], children }: Props): VNode {
  const { client, outbox } = ownAccount;
  const { status, why, urgent, score, unread, ...summary } = summarise(view, client.serverNow());
  const left = useTimeLeft(view, client);
  const waited = useWaited(view, client);
  const heading = title ?? summary.title;
  const all = [view, ...others];
  const unsent = all.flatMap(({ id, endedAt }) => (endedAt ? [] : outbox.of('move', id))).length;
  // Shots that are still to be sent make the server's account of the turn out of date. A refused one does not.
  const isStale = !view.endedAt && outbox.of('move', view.id).length > 0;
  const isLive = view.pace === 'live' && !view.endedAt;
  const details = [isLive && text.live, left ? onlineText.left(left) : waited].filter(Boolean);
  const troubles = [
    !isStale && claimInWords(view, client.serverNow()),
    unsent > 0 && text.unsent({ shots: unsent }),
    all.some((each) => each.pace === 'live' && each.status === 'playing' && (each.deadline || each.rated)) &&
      text.clock,
    all.some(({ id }) => outbox.of('dropped-moves', id).length > 0) && text.refused,
    all.some(({ id }) => outbox.of('message', id).some(({ held }) => !held)) && unreadText.messageUnsent,
  ].filter(Boolean);
  return (
    <li class={`match-row card ${urgent && !isStale ? 'urgent' : ''} ${view.endedAt ? 'ended' : ''}`}>
      <a href={matchHref(view, view.status === 'over' && view.notes.length === 0 ? 'result' : undefined)}>
        <Thumbnail {...view.state} view={sideOf(view.seat, view.state.setup.seats)} />
        <span>
          {/* One name is cut at its own end. A list of them keeps the page's direction. */}
          <strong class="name">{view.players.length === 4 ? heading : <Name>{heading}</Name>}</strong>
          {about && <span class="field-hint user-text">{about}</span>}
          {!isStale && (
            <span class="field-hint user-text">
              <span class="match-status">{status}</span>
              {details.map((detail) => ` · ${detail}`)}
            </span>
          )}
          {why && <span class="field-hint user-text">{why}</span>}
          {troubles.map((trouble) => (
            <span key={trouble} class="field-hint match-trouble">
              {trouble}
            </span>
          ))}
          {all.some(({ notes }) => notes.some(({ type }) => type === 'message')) && (
            <span class="field-hint match-unread">
              <Icon name="chat" /> {unreadText.newMessage}
            </span>
          )}
          {unread.length > 0 && <span class="field-hint user-text match-unread-items">{unread.join(' ')}</span>}
          {others.length > 0 && (
            <span class="field-hint">
              {text.others({ matches: others.length, waiting: others.filter(({ waiting }) => waiting).length })}
            </span>
          )}
        </span>
        {!children && (score ? <span class="match-score">{score}</span> : <Icon name="forward" />)}
      </a>
      {children}
      <TellWaiting view={view} />
    </li>
  );
}
