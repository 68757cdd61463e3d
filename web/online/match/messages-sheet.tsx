import { Fragment, type VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Message, View } from '../../../client/internal.ts';
import { useDraft } from '../../account/drafts.ts';
import { isOffered } from '../../account/offered.ts';
import { explain, useTask } from '../../core/network/use-task.ts';
import { rivalNames } from '../../core/network/views.ts';
import { isDue } from '../../core/offline/outbox.ts';
import type { Item } from '../../core/offline/outbox-items.ts';
import { conversationText as text } from '../../core/text/conversation.ts';
import { isolate } from '../../core/text/isolate.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { Dialog } from '../../core/ui/dialog.tsx';
import { Composer } from '../messages/composer.tsx';
import { Bubble, MessageBubble, wordsOf } from '../messages/message.tsx';
import { useReading } from '../messages/previews.tsx';
import { reportAction } from '../report.tsx';
import type { SessionProps } from './online-session.ts';

/** A phone's keyboard lies over the page without resizing it, so the sheet is told what is left. */
function useRoomAboveKeyboard(): void {
  useEffect(() => {
    const { style } = document.documentElement;
    const visible = window.visualViewport;
    const measure = (): void => {
      if (!visible) return;
      style.setProperty('--visible-height', `${visible.height}px`);
      style.setProperty('--keyboard-height', `${Math.max(0, innerHeight - visible.height - visible.offsetTop)}px`);
    };
    const stopper = new AbortController();
    for (const type of ['resize', 'scroll']) visible?.addEventListener(type, measure, { signal: stopper.signal });
    measure();
    return () => stopper.abort();
  }, []);
}

function Unsent({ session: { conversation, account }, queued }: SessionProps & { queued: Item<'message'> }): VNode {
  const { body, held, refusal } = queued;
  const caption = refusal === undefined ? (held ? text.held : text.sending) : text.refused({ reason: refusal });
  const [draft, setDraft] = useDraft(conversation.draftName, '');
  function edit(): void {
    setDraft(`${draft} ${wordsOf(body)}`.trim());
    account.outbox.discard(queued);
  }
  return (
    <div class={`messages-unsent ${refusal === undefined ? '' : 'refused'}`}>
      <Bubble own caption={caption} words={wordsOf(body)} />
      {!isDue(queued) && (
        <div class="messages-row own">
          {conversation.terms.value.allows === 'text' && (
            <Button variant="quiet" size="small" onClick={edit}>
              {text.edit}
            </Button>
          )}
          <Button variant="quiet" size="small" onClick={() => account.outbox.discard(queued)}>
            {text.discard}
          </Button>
        </div>
      )}
    </div>
  );
}

function Flag({ session: { client, conversation }, message }: SessionProps & { message: Message }): VNode | null {
  if (!isOffered('report')) return null;
  const { player, matchId } = message;
  const { onSelect } = reportAction({ client, player, matchId, message: { id: message.id, words: wordsOf(message) } });
  function report(): void {
    conversation.isOpen.value = false;
    onSelect();
  }
  return <IconButton icon="flag" label={text.report({ name: isolate(player.name) })} onClick={report} />;
}

function Log({ session }: SessionProps): VNode {
  const { conversation, id } = session;
  const messages = conversation.messages.value;
  const unsent = conversation.unsent.value;
  const failure = conversation.failure.value;
  const task = useTask();
  const log = useRef<HTMLDivElement>(null);
  useReading(conversation, conversation.unread.value.at(-1));
  // It scrolls from the bottom, so it keeps to the newest unless the reader has gone back. Writing returns there.
  useLayoutEffect(() => log.current?.scrollTo(0, 0), [unsent.at(-1)?.key]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus
    <div class="messages-log" role="log" aria-label={text.title} tabIndex={0} ref={log}>
      <div class="messages-list">
        {task.error && <p class="field-error">{task.error}</p>}
        {conversation.hasEarlier.value && (
          <Button
            variant="quiet"
            size="small"
            busy={task.busy}
            onClick={() => task.run(() => conversation.fetchEarlier())}
          >
            {text.earlier}
          </Button>
        )}
        {failure && <p class="field-error">{explain(failure)}</p>}
        {messages.length + unsent.length === 0 && !failure && <p class="messages-aside">{text.empty}</p>}
        {messages.map((message, index) => (
          <Fragment key={message.id}>
            {message.matchId !== (messages[index - 1]?.matchId ?? id) && (
              <p class="messages-aside">{message.matchId === id ? text.thisMatch : text.otherMatch}</p>
            )}
            <MessageBubble conversation={conversation} message={message}>
              {!conversation.isOwn(message) && <Flag session={session} message={message} />}
            </MessageBubble>
          </Fragment>
        ))}
        {unsent.map((queued) => (
          <Unsent key={queued.key} session={session} queued={queued} />
        ))}
      </div>
    </div>
  );
}

function whoWillRead({ code, players }: View): string | null {
  if (!code) return null;
  return players.length === 2 ? text.forGuest : text.forPresent;
}

function Sheet({ session }: SessionProps): VNode {
  const { conversation } = session;
  const view = session.view.value;
  const { turn, result } = session.timeline.latest.value;
  const mayShoot = turn === view.seat && !result && !view.endedAt && !session.locked.value;
  const audience = whoWillRead(view);
  const close = (): void => {
    conversation.isOpen.value = false;
  };
  useRoomAboveKeyboard();
  return (
    <Dialog title={text.title} onClose={close}>
      <Log session={session} />
      {audience && <p class="field-hint">{audience}</p>}
      <Composer conversation={conversation} rival={rivalNames(view)} mayShoot={mayShoot} />
    </Dialog>
  );
}

/** It sits outside the match's screens: no key pressed in it reaches the board, and it outlasts a change of screen. */
export function MessagesSheet({ session }: SessionProps): VNode | null {
  return session.conversation.isOpen.value ? <Sheet session={session} /> : null;
}
