// The winner's question and its answer, as they are read afterwards.
import type { VNode } from 'preact';
import type { Question } from '../../../api/matches/schemas.ts';
import type { View } from '../../../client/internal.ts';
import { seatName } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { matchText } from '../../core/text/match.ts';
import { UserText } from '../../core/ui/name.tsx';

const text = matchText.question;

function Quote({ who, own, children }: { who: string; own: boolean; children: string }): VNode {
  return (
    <figure class={own ? 'quote own' : 'quote'}>
      <figcaption class="name">{who}</figcaption>
      <UserText>{children}</UserText>
    </figure>
  );
}

export function Asked({ view, question }: { view: View; question: Question }): VNode {
  const own = question.seat === view.seat;
  return (
    <Quote who={own ? text.youAsked : text.asks({ name: isolate(seatName(view, question.seat)) })} own={own}>
      {question.text}
    </Quote>
  );
}

export function Answer({ view, answer }: { view: View; answer: NonNullable<Question['answer']> }): VNode {
  const own = answer.seat === view.seat;
  const name = isolate(seatName(view, answer.seat));
  if (view.players[answer.seat]?.deleted) return <p class="muted">{text.gone}</p>;
  if (answer.text === null) return <p class="muted user-text">{own ? text.youDeclined : text.declined({ name })}</p>;
  return (
    <Quote who={own ? text.youAnswered : text.answers({ name })} own={own}>
      {answer.text}
    </Quote>
  );
}
