import type { VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { MESSAGE_PHRASES, namesOf } from '../../../common/phrases.ts';
import { useDraft } from '../../account/drafts.ts';
import { useTask } from '../../core/network/use-task.ts';
import { conversationText as text } from '../../core/text/conversation.ts';
import { phraseText } from '../../core/text/phrases.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { countCharacters, MAX_CHARACTERS } from '../../core/ui/characters.ts';
import { toast } from '../../core/ui/toast.tsx';
import type { ConversationProps } from './conversation.ts';

function Phrases({ conversation }: ConversationProps): VNode {
  return (
    <fieldset class="messages-phrases">
      <legend class="visually-hidden">{text.setPhrases}</legend>
      {namesOf(MESSAGE_PHRASES).map((phrase) => (
        <Button key={phrase} size="small" onClick={() => conversation.send({ phrase })}>
          {phraseText[phrase]}
        </Button>
      ))}
    </fieldset>
  );
}

function Consent({ conversation, rival: name }: ConversationProps & { rival: string }): VNode | null {
  const task = useTask();
  const { strangers } = conversation.terms.value;
  if (!strangers) return null;
  const { youAgree, theyAgree } = strangers;
  const words = text.strangers;
  const status = youAgree
    ? !theyAgree && words.youAgree({ name })
    : theyAgree
      ? words.theyAgree({ name })
      : words.neither;
  return (
    <div class="messages-consent">
      <p class={task.error ? 'field-error' : 'field-hint user-text'} role="status">
        {task.error ?? status}
      </p>
      {/* Keyed, so that a second tap does not undo the first. */}
      <Button
        key={youAgree}
        variant="quiet"
        size="small"
        busy={task.busy}
        onClick={() => task.run(() => conversation.consent(!youAgree))}
      >
        {youAgree ? words.withdraw : words.agree}
      </Button>
    </div>
  );
}

function Field({ conversation, mayShoot }: ConversationProps & { mayShoot: boolean }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  const [draft, setDraft, dropDraft] = useDraft(conversation.draftName, '');
  const written = draft.replace(/\s+/g, ' ').trim().normalize('NFC');
  const over = countCharacters(written) - MAX_CHARACTERS;

  function send(withShot: boolean): void {
    // Or a tap on Send would put the keyboard away.
    if (!withShot) field.current?.focus();
    if (!written || over > 0) return;
    conversation.send({ text: written }, withShot);
    dropDraft();
    if (!withShot) return;
    conversation.isOpen.value = false;
    toast(text.held);
  }
  function submit(event: Event): void {
    event.preventDefault();
    send(false);
  }
  return (
    <form class="messages-form" onSubmit={submit}>
      {over > 0 && (
        <p id={id} class="field-error" role="alert">
          {text.tooLong({ over })}
        </p>
      )}
      {!written && <Phrases conversation={conversation} />}
      {written && over <= 0 && mayShoot && (
        <Button size="small" icon="target" onClick={() => send(true)}>
          {text.withShot}
        </Button>
      )}
      <div class="messages-field">
        <input
          ref={field}
          class="input"
          dir={draft ? 'auto' : undefined}
          autocomplete="off"
          enterKeyHint="send"
          aria-label={text.label}
          aria-invalid={over > 0}
          aria-describedby={over > 0 ? id : undefined}
          placeholder={text.label}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <IconButton type="submit" variant="primary" icon="send" label={text.send} />
      </div>
    </form>
  );
}

/** Whatever the player may say just now. `rival` is a name that is ready for a sentence. */
export function Composer({
  conversation,
  rival,
  mayShoot,
}: ConversationProps & { rival: string; mayShoot: boolean }): VNode {
  const { allows } = conversation.terms.value;
  if (allows === 'nothing') return <p class="field-hint">{text.off}</p>;
  return (
    <>
      <Consent conversation={conversation} rival={rival} />
      {allows === 'text' ? (
        <Field conversation={conversation} mayShoot={mayShoot} />
      ) : (
        <Phrases conversation={conversation} />
      )}
    </>
  );
}
