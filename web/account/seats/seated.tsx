import type { VNode } from 'preact';
import { attempt } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { onlineText } from '../../core/text/online.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { client, forgetPlayer } from '../identity.ts';
import { AlreadyPlay } from '../name-form.tsx';
import { ThisDevice } from '../notifications/notification-settings.tsx';
import { ownAccount } from '../own-account.ts';

const text = seatsText.seated;

/** All the settings that a browser has if a link seated it. */
export function SeatSettings({ name, deviceId }: { name: string; deviceId: string }): VNode {
  async function leave(): Promise<void> {
    await ownAccount.outbox.sendAll();
    await client.request('DELETE', '/api/me/devices/:id', { params: { id: deviceId } });
    forgetPlayer();
  }
  return (
    <Section title={text.title}>
      <p class="muted user-text">{text.detail({ name: isolate(name) })}</p>
      <ThisDevice />
      <AlreadyPlay label={onlineText.alreadyPlay} />
      <Button onClick={() => attempt(leave)}>{text.leave}</Button>
    </Section>
  );
}
