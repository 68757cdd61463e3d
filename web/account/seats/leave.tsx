// Whose turn links may seat the player.
import '../account.css';
import './seats.css';
import type { VNode } from 'preact';
import type { Player } from '../../../client/internal.ts';
import { FailedSection } from '../../core/network/failure.tsx';
import { type Asked, useAnswer } from '../../core/network/use-answer.ts';
import { attempt } from '../../core/network/use-task.ts';
import { isolate } from '../../core/text/isolate.ts';
import { seatsText } from '../../core/text/seats.ts';
import { Button } from '../../core/ui/button.tsx';
import { Switch } from '../../core/ui/fields.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { client } from '../identity.ts';

const text = seatsText.leave;
const PATH = '/api/me/seat-links/:playerId';

type OpponentProps = { opponent: Player };

function useLeave({ id: playerId }: Player): Asked<{ allowed: boolean; ask: boolean }> {
  return useAnswer(() => client.request('GET', PATH, { params: { playerId } }), [playerId]);
}

function setLeave({ id: playerId }: Player, allowed: boolean, after: () => Promise<void>): Promise<void> {
  return attempt(() =>
    client.request(allowed ? 'PUT' : 'DELETE', PATH, { params: { playerId }, retries: 2 }).then(after),
  );
}

type LeaveSwitchProps = { name?: string; checked: boolean; onChange(allowed: boolean): void };

/** The one sentence. An invite's guest has no name yet. */
export function LeaveSwitch({ name, ...state }: LeaveSwitchProps): VNode {
  return (
    <div class="seat-leave">
      <Switch label={name ? text.named({ name: isolate(name) }) : text.anyone} {...state} />
    </div>
  );
}

export function OpponentsLeave({ opponent }: OpponentProps): VNode | null {
  const { answer, askAgain } = useLeave(opponent);
  if (!answer) return null;
  return (
    <LeaveSwitch name={opponent.name} checked={answer.allowed} onChange={(on) => setLeave(opponent, on, askAgain)} />
  );
}

/** For two who met where it was not asked. The server keeps either answer, so no device asks again. */
export function LeaveQuestion({ opponent }: OpponentProps): VNode | null {
  const { answer, askAgain } = useLeave(opponent);
  if (!answer?.ask) return null;
  return (
    <div class="offer seat-question">
      <p class="user-text">{text.named({ name: isolate(opponent.name) })}</p>
      <Button variant="quiet" size="small" onClick={() => setLeave(opponent, false, askAgain)}>
        {text.refuse}
      </Button>
      <Button size="small" onClick={() => setLeave(opponent, true, askAgain)}>
        {text.allow}
      </Button>
    </div>
  );
}

/** Shown only to someone who has given leave. */
export function LeaveList(): VNode | null {
  const { answer, error, askAgain } = useAnswer(() => client.request('GET', '/api/me/seat-links'), []);
  if (!answer?.players.length) return <FailedSection title={text.menu} error={error} />;
  return (
    <Section title={text.menu}>
      <p class="muted">{text.list}</p>
      <ul class="plain-list stack">
        {answer.players.map((player) => (
          <li key={player.id} class="account-row">
            <p class="option-label">
              <Name>{player.name}</Name>
            </p>
            <Button size="small" onClick={() => setLeave(player, false, askAgain)}>
              {text.withdraw}
              <span class="visually-hidden"> {isolate(player.name)}</span>
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
