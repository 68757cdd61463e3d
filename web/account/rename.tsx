import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useTask } from '../core/network/use-task.ts';
import { accountText as text } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { toast } from '../core/ui/toast.tsx';
import { changeProfile } from './identity.ts';

export function Rename({ name }: { name: string }): VNode {
  const [draft, setDraft] = useState<string | null>(null);
  const { busy, error, run } = useTask();
  function submit(event: Event): void {
    event.preventDefault();
    if (draft === null) return;
    run(async () => {
      await changeProfile({ name: draft });
      setDraft(null);
      toast(text.renamed);
    });
  }
  return (
    <form class="stack" onSubmit={submit}>
      <TextField label={text.name} value={draft ?? name} onInput={setDraft} error={error} autocomplete="nickname" />
      {draft !== null && (
        <Button type="submit" variant="primary" busy={busy}>
          {text.save}
        </Button>
      )}
    </form>
  );
}
