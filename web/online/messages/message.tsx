import './messages.css';
import type { ComponentChildren, VNode } from 'preact';
import type { Message, NewMessage } from '../../../client/internal.ts';
import { conversationText as text } from '../../core/text/conversation.ts';
import { locale } from '../../core/text/messages.ts';
import { phraseText } from '../../core/text/phrases.ts';
import { TIME_OF_DAY } from '../../core/text/values.ts';
import { Name } from '../../core/ui/name.tsx';
import type { ConversationProps } from './conversation.ts';

/** A set phrase is read in this device's language. One from a newer server comes with its text. */
export function wordsOf({ phrase, text: written = '' }: Message | NewMessage): string {
  return (phrase && phraseText[phrase]) || written;
}

function timeOf({ createdAt }: Message): string {
  const time = new Date(createdAt);
  const day = time.toDateString() === new Date().toDateString() ? {} : ({ day: 'numeric', month: 'short' } as const);
  return time.toLocaleString(locale(), { ...day, ...TIME_OF_DAY });
}

type BubbleProps = { own: boolean; caption: ComponentChildren; words: string; children?: ComponentChildren };

/** `children` are its buttons. */
export function Bubble({ own, caption, words, children }: BubbleProps): VNode {
  return (
    <div class={own ? 'messages-row own' : 'messages-row'}>
      <figure class="messages-bubble">
        <figcaption>{caption}</figcaption>
        <p dir="auto">{words}</p>
      </figure>
      {children}
    </div>
  );
}

export function MessageBubble({
  conversation,
  message,
  children,
}: ConversationProps & { message: Message; children?: ComponentChildren }): VNode {
  const own = conversation.isOwn(message);
  const caption = (
    <>
      {own ? <span>{text.you}</span> : <Name>{message.player.name}</Name>}
      <time dateTime={message.createdAt}>{timeOf(message)}</time>
    </>
  );
  return (
    <Bubble own={own} caption={caption} words={wordsOf(message)}>
      {children}
    </Bubble>
  );
}
