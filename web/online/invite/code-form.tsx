import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { CODE_LENGTH, isForCompetition } from '../../../common/codes.ts';
import { readCode } from '../../../shared-sim/internal.ts';
import { useDraft } from '../../account/drafts.ts';
import { client } from '../../account/identity.ts';
import { useTask } from '../../core/network/use-task.ts';
import { inviteText } from '../../core/text/invite.ts';
import { Button } from '../../core/ui/button.tsx';
import { TextField } from '../../core/ui/fields.tsx';
import { EmptyState } from '../../core/ui/states.tsx';

const text = inviteText.join;

/** The code in what was typed or pasted, which may be the whole link. */
function codeIn(typed: string): string | null {
  const code = readCode(typed).replace(/^.*\/JOIN\/|[/?#].*$/g, '');
  const isInvite = [CODE_LENGTH.invite, CODE_LENGTH.inviteToken].some((length) => length === code.length);
  return /^[A-Z\d]+$/.test(code) && (isInvite || isForCompetition(code)) ? code : null;
}

export function NoSuchInvite({ error }: { error: Error }): VNode {
  return (
    <EmptyState icon="code" title={text.notFound} detail={error.message}>
      <Button href="/join">{text.otherCode}</Button>
    </EmptyState>
  );
}

/** It looks the code up before moving on, so that a slip can be put right where it was made. */
export function CodeForm(): VNode {
  const { route } = useLocation();
  const [typed, setTyped, dropTyped] = useDraft('invite-code', '');
  const [isMalformed, setMalformed] = useState(false);
  const task = useTask();

  function submit(event: Event): void {
    event.preventDefault();
    const code = codeIn(typed);
    setMalformed(!code);
    if (!code) return;
    const path = isForCompetition(code) ? '/api/competition-invites/:code' : '/api/invites/:code';
    void task.run(async () => {
      await client.request('GET', path, { params: { code } });
      dropTyped();
      route(`/join/${code}`, true);
    });
  }

  return (
    <form class="stack loose code-form" onSubmit={submit}>
      <EmptyState icon="code" title={text.codeHeading} />
      <TextField
        label={text.code}
        hint={text.codeHint}
        error={isMalformed ? text.codeRule : task.error}
        value={typed}
        onInput={setTyped}
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
      />
      <Button type="submit" variant="primary" size="large" busy={task.busy}>
        {text.find}
      </Button>
    </form>
  );
}
