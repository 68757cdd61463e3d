import './seats.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { ApiError, type Client } from '../../../client/internal.ts';
import { SEAT_KEY_LENGTH } from '../../../common/codes.ts';
import { appClient } from '../../core/network/app-client.ts';
import { useTask } from '../../core/network/use-task.ts';
import { matchHref } from '../../core/network/views.ts';
import { inviteText } from '../../core/text/invite.ts';
import { isolate } from '../../core/text/isolate.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { ErrorState, Notice } from '../../core/ui/states.tsx';
import { keepPass } from '../frame-pass.ts';
import { client, refreshProfile, signedIn } from '../identity.ts';
import { AlreadyPlay } from '../name-form.tsx';

const text = seatsText.turn;

/** A chat app may have taken the punctuation after a link for part of it. */
const keyInAddress = (): string | undefined =>
  new RegExp(`^#([0-9a-f]{${SEAT_KEY_LENGTH}})`).exec(location.hash.toLowerCase())?.[1];

type TakeSeatProps = {
  /** Whom the link is for. */
  name: string;
  /** Runs as the seat's holder, and gives the id of the match to open. */
  findMatch(holder: Client): Promise<string | null>;
  /** Where to go if there is no match. */
  otherwise?: string;
  /** Shown under the button. */
  children?: ComponentChildren;
};

/** "I am Ben", for the key in the page's address, or why there is no such button. Nothing changes until it is tapped. */
export function TakeSeat({ name, findMatch, otherwise = '/', children }: TakeSeatProps): VNode {
  const { route } = useLocation();
  const task = useTask();
  const [hasEnded, setEnded] = useState(false);
  const seatKey = keyInAddress();
  const signIn = <AlreadyPlay label={inviteText.join.full.action} />;

  async function sitDown(): Promise<void> {
    const pass = await client.request('POST', '/api/sessions', { body: { seatKey }, retries: 1 }).catch((error) => {
      if (!(error instanceof ApiError && error.code === 'seat_key_not_found')) throw error;
    });
    if (!pass) return setEnded(true);
    const [id] = await Promise.all([findMatch(appClient(pass.token)), refreshProfile()]);
    if (!id || signedIn.peek()?.player.id === pass.player.id) return route(id ? matchHref({ id }) : otherwise, true);
    // The browser keeps its own player, or keeps no cookies, so this tab alone plays the seat.
    keepPass(id, { ...pass, byKey: true });
    location.replace(matchHref({ id }));
  }

  if (hasEnded)
    return (
      <ErrorState icon="key" {...text.ended}>
        {signIn}
      </ErrorState>
    );
  if (!seatKey) {
    return (
      <div class="stack">
        <Notice icon="key" tone={location.hash ? 'warn' : 'info'}>
          {location.hash ? text.cutKey : text.noKey}
        </Notice>
        {signIn}
      </div>
    );
  }
  const other = signedIn.value?.player.name;
  return (
    <div class="stack">
      {task.error && <Notice tone="danger">{task.error}</Notice>}
      <Button variant="primary" size="large" icon="play" busy={task.busy} onClick={() => task.run(sitDown)}>
        <span class="name">{text.take({ name: isolate(name) })}</span>
      </Button>
      <p class="seat-footer muted small user-text">
        {text.onlyFor({ name: isolate(name) })} {other && other !== name && text.keeps({ name: isolate(other) })}{' '}
        {children}
      </p>
    </div>
  );
}
