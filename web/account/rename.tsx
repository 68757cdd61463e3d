import type { VNode } from 'preact';
import { useTask } from '../core/network/use-task.ts';
import { accountText as text } from '../core/text/account.ts';
import { Button } from '../core/ui/button.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { toast } from '../core/ui/toast.tsx';
import { useDraft } from './drafts.ts';
import { changeProfile } from './identity.ts';

export function Rename({ name }: { name: string }): VNode {
  const [draft, setDraft, dropDraft] = useDraft('new-name', name);
  const { busy, error, run } = useTask();
  function submit(event: Event): void {
    event.preventDefault();
    if (draft === name) return;
    run(async () => {
      await changeProfile({ name: draft });
      dropDraft();
      toast(text.renamed);
    });
  }
  return (
    <form class="stack" onSubmit={submit}>
      <TextField label={text.name} value={draft} onInput={setDraft} error={error} autocomplete="nickname" />
      {draft !== name && (
        <Button type="submit" variant="primary" busy={busy}>
          {text.save}
        </Button>
      )}
    </form>
  );
}
