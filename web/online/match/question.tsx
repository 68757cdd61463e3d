import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Question } from '../../../api/matches/schemas.ts';
import { namesOf, QUESTION_PHRASES } from '../../../common/phrases.ts';
import { teamOf } from '../../../shared-sim/internal.ts';
import { useDraft } from '../../account/drafts.ts';
import { useTask } from '../../core/network/use-task.ts';
import { rivalNames } from '../../core/network/views.ts';
import { matchText } from '../../core/text/match.ts';
import { phraseText } from '../../core/text/phrases.ts';
import { Button } from '../../core/ui/button.tsx';
import { countCharacters, MAX_CHARACTERS } from '../../core/ui/characters.ts';
import { TextField } from '../../core/ui/fields.tsx';
import { Section } from '../../core/ui/screen.tsx';
import type { SessionProps } from './online-session.ts';
import { Answer, Asked } from './quotes.tsx';

const text = matchText.question;

type WriteProps = {
  matchId: string;
  label: string;
  action: string;
  suggestions?: readonly string[];
  send(written: string): Promise<unknown>;
  decline?(): Promise<unknown>;
};

function Write({ matchId, label, action, suggestions = [], decline, send }: WriteProps): VNode {
  const [written, setWritten, dropWritten] = useDraft(`question:${matchId}`, '');
  const [isTried, setTried] = useState(false);
  const task = useTask();
  const length = countCharacters(written.trim());
  const isUnfit = length === 0 || length > MAX_CHARACTERS;
  const submit = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (!isUnfit) void task.run(() => send(written).then(dropWritten));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {suggestions.length > 0 && (
        <fieldset class="suggestions">
          <legend class="visually-hidden">{text.ideas}</legend>
          {suggestions.map((idea) => (
            <Button key={idea} size="small" pressed={idea === written} onClick={() => setWritten(idea)}>
              {idea}
            </Button>
          ))}
        </fieldset>
      )}
      <TextField
        label={label}
        rows={2}
        value={written}
        onInput={setWritten}
        hint={text.used({ characters: length, most: MAX_CHARACTERS })}
        error={isUnfit && (isTried || length > 0) ? text.rule({ most: MAX_CHARACTERS }) : task.error}
      />
      <div class="row fill">
        {decline && <Button onClick={() => task.run(decline)}>{text.decline}</Button>}
        <Button type="submit" variant="primary" icon="chat" busy={task.busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}

function Reply({ session, question }: SessionProps & { question: Question }): ComponentChildren {
  const view = session.view.value;
  const { answer } = question;
  if (!answer && teamOf(question.seat) === teamOf(view.seat)) return <p class="muted small">{text.awaiting}</p>;
  if (!answer) {
    const send = (written: string | null): Promise<unknown> => session.request('PUT', '/answer', { text: written });
    return (
      <Write matchId={view.id} label={text.answerLabel} action={text.answer} decline={() => send(null)} send={send} />
    );
  }
  return <Answer view={view} answer={answer} />;
}

function Frame({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="winners-question">
      <Section title={text.title}>{children}</Section>
    </div>
  );
}

/** The winner's one question and its answer. The loser sees nothing until it is asked. */
export function WinnersQuestion({ session }: SessionProps): VNode | null {
  const view = session.view.value;
  const { question, seat, ending, players } = view;
  if (question) {
    return (
      <Frame>
        <Asked view={view} question={question} />
        <Reply session={session} question={question} />
      </Frame>
    );
  }
  const hasListener = players.some((player, at) => player && !player.deleted && teamOf(at) !== teamOf(seat));
  if (ending?.winner !== teamOf(seat) || !hasListener) return null;
  return (
    <Frame>
      <p class="muted user-text">{text.lead({ names: rivalNames(view) })}</p>
      <Write
        matchId={view.id}
        label={text.label}
        action={text.ask}
        suggestions={namesOf(QUESTION_PHRASES).map((phrase) => phraseText[phrase])}
        send={(written) => session.request('PUT', '/question', { text: written })}
      />
    </Frame>
  );
}
