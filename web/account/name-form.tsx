import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { ApiError } from '../../client/internal.ts';
import { useTask } from '../core/network/use-task.ts';
import { SiteLinks } from '../core/site-links.tsx';
import { isolate } from '../core/text/isolate.ts';
import { onlineText } from '../core/text/online.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import type { IconName } from '../core/ui/icon.tsx';
import { Notice } from '../core/ui/states.tsx';
import { useDraft } from './drafts.ts';
import { profile, profileStatus, refreshProfile, signedIn, signUp } from './identity.ts';
import { UnknownPlayer } from './unknown-player.tsx';

const text = onlineText.name;

type NameFormProps = {
  /** The button's label. */
  action: string;
  icon?: IconName;
  /** Runs once there is a player. If the server refuses it, the form says why. */
  onSubmit(): Promise<unknown>;
  /** More fields, between the name and the button. */
  children?: ComponentChildren;
};

/** A button for something that needs a player. Someone new is asked for their name in the same step. */
export function NameForm({ action, icon, onSubmit, children }: NameFormProps): VNode {
  const [name, setName, dropName] = useDraft('name', '');
  const [nameError, setNameError] = useState<string | null>(null);
  const task = useTask();
  const form = useRef<HTMLFormElement>(null);

  async function submit(): Promise<void> {
    setNameError(null);
    // Someone who is known only by their cookie has no name to type.
    if (name === '' && !profile.peek() && profileStatus.peek() !== 'answered') await refreshProfile();
    try {
      if (!profile.peek()) await signUp(name);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'malformed')) throw error;
      // The field may be far above the button.
      form.current?.querySelector('input')?.focus();
      return setNameError(text.rule);
    }
    // The field stays until then, so that the button does not jump.
    await onSubmit().finally(dropName);
  }

  return (
    <form
      ref={form}
      class="stack loose"
      onSubmit={(event) => {
        event.preventDefault();
        if (!task.busy) void task.run(submit);
      }}
    >
      <UnknownPlayer />
      {signedIn.value?.byKey && (
        <Notice icon="key">{text.seatOnly({ name: isolate(signedIn.value.player.name) })}</Notice>
      )}
      {(!profile.value || (task.busy && name !== '')) && (
        <TextField
          label={text.label}
          hint={text.hint}
          error={nameError}
          value={name}
          onInput={setName}
          autocomplete="nickname"
          autocapitalize="words"
          spellcheck={false}
        />
      )}
      {children}
      <div class="sticky-action stack">
        {task.error && <Notice tone="danger">{task.error}</Notice>}
        <Button type="submit" variant="primary" size="large" icon={icon} busy={task.busy}>
          {action}
        </Button>
      </div>
      {!profile.value && <SiteLinks />}
    </form>
  );
}

/** Leads to signing in by code, and from there back to this screen. With a label of its own it is the main button. */
export function AlreadyPlay({ label }: { label?: string }): VNode {
  const { path } = useLocation();
  return (
    <Button variant={label ? 'primary' : 'quiet'} icon="key" href={`/link?${new URLSearchParams({ next: path })}`}>
      {label ?? onlineText.alreadyPlay}
    </Button>
  );
}
