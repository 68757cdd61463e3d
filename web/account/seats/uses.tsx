// Tells the player's own devices that a key was used, until they say whether it was them.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SeatUse } from '../../../api/account/seats/schemas.ts';
import { FailedSection } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { attempt, useTask } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { mailText } from '../../core/text/mail.ts';
import { onlineText } from '../../core/text/online.ts';
import { seatsText } from '../../core/text/seats.ts';
import { momentOf } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Confirm } from '../../core/ui/dialog.tsx';
import { ChoiceList } from '../../core/ui/fields.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { toast } from '../../core/ui/toast.tsx';
import { labelOf } from '../device-label.ts';
import { client, profile, refreshProfile } from '../identity.ts';

const text = seatsText.uses;

/** One link's, the oldest first. */
type UsesProps = { uses: SeatUse[] };

const inWords = (use: SeatUse): string => text.use({ device: labelOf(use), time: momentOf(use.takenAt) });

/** It starts at the newest, which strikes out the least: the earlier ones are then asked about again. */
function Denial({ uses, onClose }: UsesProps & { onClose(): void }): VNode {
  const [id, setId] = useState(uses[uses.length - 1].id);
  const task = useTask();
  async function deny(): Promise<void> {
    const { struckOut } = await client.request('POST', '/api/me/seat-uses/:id/denial', { params: { id }, retries: 2 });
    toast(text.done({ count: struckOut.length }));
    onClose();
    await refreshProfile();
  }
  const options = uses.map((use) => ({ value: use.id, label: inWords(use) }));
  return (
    <Confirm
      title={text.notMine}
      action={text.confirm}
      danger
      busy={task.busy}
      onConfirm={() => task.run(deny)}
      onClose={onClose}
    >
      <p>{text.consequence}</p>
      {uses.length > 1 && <ChoiceList label={text.first} options={options} value={id} onChange={setId} />}
      {task.error && <Notice tone="danger">{task.error}</Notice>}
    </Confirm>
  );
}

function OneLink({ uses }: UsesProps): VNode {
  const [isDenying, setDenying] = useState(false);
  const last = uses[uses.length - 1];
  const confirm = (): Promise<void> =>
    attempt(() =>
      client
        .request('POST', '/api/me/seat-uses/:id/confirmation', { params: { id: last.id }, retries: 2 })
        .then(refreshProfile),
    );
  return (
    <div class="card stack">
      <p class="user-text">
        <strong>
          {last.link.scope === 'mail'
            ? mailText.usedLink
            : text.title({ name: isolate(last.link.name || onlineText.formerPlayer) })}
        </strong>
      </p>
      <p class="muted small">
        {inWords(last)}. {uses.length > 1 && text.more({ count: uses.length - 1 })}
      </p>
      <div class="row fill">
        <Button onClick={confirm}>{text.mine}</Button>
        <Button onClick={() => setDenying(true)}>{text.notMine}</Button>
      </div>
      {isDenying && <Denial uses={uses} onClose={() => setDenying(false)} />}
    </div>
  );
}

export function SeatUses(): VNode | null {
  const count = profile.value?.seatUses;
  const { answer, error } = useAnswer(async () => (count ? client.request('GET', '/api/me/seat-uses') : null), [count]);
  if (!answer) return <FailedSection title={text.banner} error={error} />;
  const { uses } = answer;
  const links = [...new Set(uses.map(({ link }) => link.id))];
  return (
    <>
      {links.map((id) => (
        <OneLink key={id} uses={uses.filter(({ link }) => link.id === id)} />
      ))}
    </>
  );
}
