import type { VNode } from 'preact';
import type { Opponent } from '../../../api/matches/schemas.ts';
import { client } from '../../account/identity.ts';
import { FailedSection } from '../../core/network/failure.tsx';
import { setBlocked } from '../../core/network/opponent.ts';
import { useAnswer } from '../../core/network/use-answer.ts';
import { useTask } from '../../core/network/use-task.ts';
import { inviteText } from '../../core/text/invite.ts';
import { onlineText } from '../../core/text/online.ts';
import { headToHead } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Section } from '../../core/ui/screen.tsx';

const text = inviteText.opponents;

type RowProps = { opponent: Opponent; onChallenge(playerId: string): Promise<void>; onUnblocked(): void };

function OpponentRow({ opponent, onChallenge, onUnblocked }: RowProps): VNode {
  const { player, wins, losses, blocked } = opponent;
  const tally = wins + losses === 0 ? text.noResult : onlineText.list.headToHead(headToHead(opponent));
  const task = useTask();
  const unblock = (): Promise<void> => setBlocked(client, player.id, false).then(onUnblocked);
  return (
    <li class="person-row">
      <span>
        <strong>
          <Name>{player.name}</Name>
        </strong>
        <span class={task.error ? 'field-error' : 'field-hint'} role={task.error ? 'alert' : undefined}>
          {task.error ?? (blocked ? text.blocked : tally)}
        </span>
      </span>
      <Button size="small" busy={task.busy} onClick={() => task.run(blocked ? unblock : () => onChallenge(player.id))}>
        {blocked ? text.unblock : text.challenge}
        <span class="visually-hidden"> {player.name}</span>
      </Button>
    </li>
  );
}

/** Those whom the player has met at a board, who can be challenged with no code. Nothing if there are none. */
export function PastOpponents({ onChallenge }: Pick<RowProps, 'onChallenge'>): VNode | null {
  const { answer, error, askAgain } = useAnswer(() => client.request('GET', '/api/me/opponents'), []);
  if (!answer?.opponents.length) return <FailedSection title={text.title} error={error} />;
  return (
    <div class="past-opponents">
      <Section title={text.title} plain>
        <ul class="plain-list card people">
          {answer.opponents.map((opponent) => (
            <OpponentRow
              key={opponent.player.id}
              opponent={opponent}
              onChallenge={onChallenge}
              onUnblocked={askAgain}
            />
          ))}
        </ul>
      </Section>
    </div>
  );
}
