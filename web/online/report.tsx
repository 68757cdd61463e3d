import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Client, Player } from '../../client/internal.ts';
import { useDraft } from '../account/drafts.ts';
import { isOffered } from '../account/offered.ts';
import { useTask } from '../core/network/use-task.ts';
import { isolate } from '../core/text/isolate.ts';
import { reportText as text } from '../core/text/report.ts';
import { Button } from '../core/ui/button.tsx';
import { Dialog } from '../core/ui/dialog.tsx';
import { TextField } from '../core/ui/fields.tsx';
import { UserText } from '../core/ui/name.tsx';
import { toast } from '../core/ui/toast.tsx';

type Subject = {
  client: Client;
  player: Player;
  matchId?: string;
  competitionId?: string;
  message?: { id: string; words: string };
};

const subject = signal<Subject | null>(null);

function close(): void {
  subject.value = null;
}

/** For a menu or a button. The screen must hold a `Reporting`. */
export function reportAction(about: Subject): { label: string; onSelect(): void } {
  return {
    label: text.report({ name: isolate(about.player.name) }),
    onSelect(): void {
      subject.value = about;
    },
  };
}

export function ReportButton(about: Subject): VNode | null {
  if (!isOffered('report')) return null;
  const { label, onSelect } = reportAction(about);
  return (
    <Button variant="quiet" size="small" onClick={onSelect}>
      <span class="name">{label}</span>
    </Button>
  );
}

function ReportDialog({ client, player, matchId, competitionId, message }: Subject): VNode {
  const [reason, setReason, dropReason] = useDraft(`report:${player.id}`, '');
  const [isBlank, setBlank] = useState(false);
  const task = useTask();
  async function send(): Promise<void> {
    // The server takes the same words twice as one report, so a lost answer costs nothing.
    await client.request('POST', '/api/reports', {
      body: { playerId: player.id, matchId, competitionId, messageId: message?.id, reason },
      retries: 2,
    });
    dropReason();
    close();
    toast(text.sent);
  }
  function submit(event: Event): void {
    event.preventDefault();
    setBlank(reason.trim() === '');
    if (reason.trim() !== '') void task.run(send);
  }
  const error = isBlank ? text.needsReason : task.error;
  return (
    <Dialog title={text.report({ name: isolate(player.name) })} onClose={close}>
      <form class="stack" onSubmit={submit}>
        {message && (
          <figure class="card">
            <UserText>{message.words}</UserText>
          </figure>
        )}
        <TextField
          label={text.reason}
          hint={message ? text.messageHint : text.hint}
          error={error}
          rows={3}
          value={reason}
          onInput={setReason}
          autofocus
        />
        <Button type="submit" variant="primary" icon="flag" busy={task.busy}>
          {text.send}
        </Button>
      </form>
    </Dialog>
  );
}

/** It sits above a screen's stages, so that what has been typed outlasts a match that ends meanwhile. */
export function Reporting(): VNode | null {
  useEffect(() => close, []);
  return subject.value && <ReportDialog {...subject.value} />;
}
