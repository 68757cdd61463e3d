import type { VNode } from 'preact';
import type { BestShot, Pair } from '../../../api/social/pairs/schemas.ts';
import { matchHref } from '../../core/network/views.ts';
import { dateOf } from '../../core/text/date.ts';
import { pairText as text } from '../../core/text/pair.ts';
import { shotText } from '../../core/text/shots.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Section } from '../../core/ui/screen.tsx';

/** Each plays in its match's replay, from where it can be sent. */
function Side({ name, shots }: { name: string; shots: BestShot[] }): VNode {
  return (
    <div class="card">
      <h3>
        <Name>{name}</Name>
      </h3>
      {shots.length === 0 && <p class="muted small">{text.noShot}</p>}
      {shots.map(({ matchId, seq, kind, endedAt }) => (
        <a key={matchId} href={`${matchHref({ id: matchId }, 'replay')}?shot=${seq}&watch`}>
          <Icon name="play" />
          <span>
            <strong>{shotText.kinds[kind].name}</strong> <span class="field-hint">{dateOf(endedAt)}</span>
          </span>
        </a>
      ))}
    </div>
  );
}

export function BestShots({ pair: { player, bestShots } }: { pair: Pair }): VNode | null {
  const { own, theirs } = bestShots;
  if (own.length + theirs.length === 0) return null;
  return (
    <Section title={text.shots} plain>
      <div class="best-shots">
        <Side name={text.you} shots={own} />
        <Side name={player.name} shots={theirs} />
      </div>
    </Section>
  );
}
