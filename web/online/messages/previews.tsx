// The ways in which messages show outside their sheet.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Message } from '../../../client/internal.ts';
import { onReturn } from '../../core/network/returning.ts';
import { conversationText as text } from '../../core/text/conversation.ts';
import { isolate } from '../../core/text/isolate.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import type { Conversation, ConversationProps } from './conversation.ts';
import { MessageBubble, wordsOf } from './message.tsx';

const SHOWN_MS = 6000;
const MOST_SHOWN = 2;

const opener = (conversation: Conversation) => (): void => {
  conversation.isOpen.value = true;
};

/** Marks messages as read while they are in front of the player. */
export function useReading(conversation: Conversation, upTo: Message | undefined): void {
  useEffect(() => {
    if (!upTo) return undefined;
    if (!document.hidden) conversation.markRead(upTo);
    return onReturn(() => conversation.markRead(upTo));
  }, [upTo?.id]);
}

export function MessagesButton({ conversation }: ConversationProps): VNode | null {
  if (!conversation.isOffered.value) return null;
  const count = conversation.unread.value.length;
  const { strangers } = conversation.terms.value;
  const unsent = conversation.unsent.value;
  const needsLook = count > 0 || unsent.some(({ refusal }) => refusal !== undefined);
  const hasPending = unsent.length > 0 || (strangers?.theyAgree && !strangers.youAgree);
  return (
    <IconButton
      icon="chat"
      class={`messages-button ${needsLook ? 'unread' : hasPending ? 'pending' : ''}`}
      label={count > 0 ? text.unread({ count }) : text.title}
      onClick={opener(conversation)}
    />
  );
}

type PlaceProps = ConversationProps & { matchId: string; seq: number };

/**
 * Unread messages, over the far edge of the board for a few seconds: as they come, or as a player who was away reaches
 * their shot. They count as read only if each was shown whole.
 */
export function PassingMessages({ conversation, matchId, seq }: PlaceProps): VNode {
  const list = useRef<HTMLDivElement>(null);
  const shownWhole = useRef(new Set<string>()).current;
  const [passed, setPassed] = useState<string[]>([]);
  const [returns, setReturns] = useState(0);
  const unread = conversation.unread.value;
  const reached = unread.filter((message) => message.matchId !== matchId || message.seq <= seq);
  const fresh = conversation.isOpen.value ? [] : reached.filter(({ id }) => !passed.includes(id));
  const shown = fresh.slice(-MOST_SHOWN);

  useEffect(() => onReturn(() => setReturns((count) => count + 1)), []);
  useEffect(() => {
    if (shown.length === 0 || document.hidden) return undefined;
    list.current?.querySelectorAll('span').forEach(({ scrollHeight, clientHeight }, index) => {
      if (scrollHeight <= clientHeight + 1) shownWhole.add(shown[index].id);
    });
    const timer = setTimeout(() => {
      if (document.hidden) return;
      setPassed(reached.map(({ id }) => id));
      const firstMissed = unread.findIndex(({ id }) => !shownWhole.has(id));
      const lastRead = unread[(firstMissed < 0 ? unread.length : firstMissed) - 1];
      if (lastRead) conversation.markRead(lastRead);
    }, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown.map(({ id }) => id).join(), returns]);

  return (
    <div class="messages-passing" aria-live="polite" ref={list}>
      {shown.map((message) => (
        <p key={message.id}>
          <span>{text.preview({ name: isolate(message.player.name), text: `\u2068${wordsOf(message)}\u2069` })}</span>
        </p>
      ))}
    </div>
  );
}

/** The end of the conversation, on a screen with no board. Nothing until someone has spoken. */
export function LatestMessages({ conversation }: ConversationProps): VNode | null {
  const shown = conversation.messages.value.slice(-MOST_SHOWN);
  const unread = conversation.unread.value;
  const section = useRef<HTMLElement>(null);
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries[entries.length - 1].isIntersecting), {
      threshold: 0.6,
    });
    if (section.current) observer.observe(section.current);
    return () => observer.disconnect();
  }, [shown.length > 0]);
  useReading(conversation, isInView && unread.every((message) => shown.includes(message)) ? unread.at(-1) : undefined);
  if (shown.length === 0) return null;
  return (
    <section class="messages-list card" aria-label={text.title} ref={section}>
      {shown.map((message) => (
        <MessageBubble key={message.id} conversation={conversation} message={message} />
      ))}
      <Button variant="quiet" size="small" icon="chat" onClick={opener(conversation)}>
        {text.openAll}
      </Button>
    </section>
  );
}

/** The messages written at one point of a replay. */
export function MessagesAt({ conversation, matchId, seq }: PlaceProps): VNode {
  useEffect(() => void conversation.fetchWholeMatch().catch(() => {}), []);
  const messages = conversation.messages.value.filter((message) => message.matchId === matchId && message.seq === seq);
  return (
    <div class="messages-list" aria-live="polite">
      {messages.map((message) => (
        <MessageBubble key={message.id} conversation={conversation} message={message} />
      ))}
    </div>
  );
}
