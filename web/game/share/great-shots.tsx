import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { greatShotsIn, type Match, type Step } from '../../../shared-sim/internal.ts';
import { replayText } from '../../core/text/replay.ts';
import { shotText as text } from '../../core/text/shots.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { Name } from '../../core/ui/name.tsx';
import { SendShot } from './send-shot.tsx';
import { mayTry, type Sendable, sendableOf } from './sendable.ts';

const MOST_SHOWN = 3;

type GreatShotsProps = { steps: Step[]; latest: Match; names: string[]; replayHref: string };

/** The best of a match's great shots, each to watch or to send. Nothing if it had none. */
export function GreatShots({ steps, latest, names, replayHref }: GreatShotsProps): VNode | null {
  const best = useMemo(
    () =>
      greatShotsIn(steps)
        .sort((a, b) => b.score - a.score)
        .slice(0, MOST_SHOWN),
    [steps],
  );
  const [sending, setSending] = useState<Sendable | null>(null);
  if (best.length === 0) return null;
  return (
    <section class="card great-shots">
      <h3>{text.great}</h3>
      <ul>
        {best.map(({ kind, seq, seat }) => (
          <li key={seq}>
            <div>
              <strong>{text.kinds[kind].name}</strong> · <Name>{names[seat]}</Name>
              <p class="muted small">{text.kinds[kind].detail}</p>
            </div>
            <IconButton icon="play" label={replayText.review.watch} href={`${replayHref}?shot=${seq}&watch`} />
            <IconButton
              icon="share"
              label={text.send}
              onClick={() => setSending(sendableOf(steps[seq - 1], kind, mayTry(steps[seq - 1], latest)))}
            />
          </li>
        ))}
      </ul>
      {sending && <SendShot shot={sending} onClose={() => setSending(null)} />}
    </section>
  );
}
