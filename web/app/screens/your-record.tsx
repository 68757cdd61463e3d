import type { VNode } from 'preact';
import { locale } from '../../core/text/messages.ts';
import { moreText as text } from '../../core/text/more.ts';
import { Section } from '../../core/ui/screen.tsx';
import { type PlayerRecord, progress } from '../../solo/local/progress.ts';

/** Games against the computer on this device, added to those played online. Nothing until there is a game to count. */
export function YourRecord({ online }: { online?: PlayerRecord | null }): VNode | null {
  const local = progress.value;
  const total: PlayerRecord = {
    wins: local.wins + (online?.wins ?? 0),
    losses: local.losses + (online?.losses ?? 0),
    bestStreak: Math.max(local.bestStreak, online?.bestStreak ?? 0),
    coinsPotted: local.coinsPotted + (online?.coinsPotted ?? 0),
  };
  if (Object.values(total).every((figure) => figure === 0)) return null;
  return (
    <Section title={text.record} plain>
      <dl class="card record-figures">
        {(Object.keys(total) as (keyof PlayerRecord)[]).map((figure) => (
          <div key={figure}>
            <dt>{text.figures[figure]}</dt>
            <dd>{total[figure].toLocaleString(locale())}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
