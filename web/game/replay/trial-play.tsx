import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { applyAction, type Match, type Shot } from '../../../shared-sim/index.ts';
import { localText } from '../../core/text/local.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { Notice } from '../../core/ui/states.tsx';
import { PlayScreen } from '../play/play-screen.tsx';
import { LocalSession } from '../session/local-session.ts';

export const writeAim = ({ placement, angle, power }: Shot): string => [placement, angle, power].join('_');

/** An address may hold anything, so only a shot that can be played is taken. */
function readAim(written: string, from: Match): Shot | undefined {
  const [placement, angle, power] = written.split('_').map(Number);
  const shot = { placement, angle, power };
  return applyAction(from, { type: 'shot', seat: from.turn, ...shot }).ok ? shot : undefined;
}

type TrialPlayProps = { from: Match; aim?: string; names: string[]; back: string };

/** Plays on from a position with every seat in the viewer's hands. Nothing is saved or counted. */
export function TrialPlay({ from, aim = '', names, back }: TrialPlayProps): VNode {
  const [attempt, setAttempt] = useState(0);
  const session = useMemo(
    () =>
      new LocalSession({
        start: from,
        seats: names.map((name) => ({ name })),
        viewpoint: from.turn,
        undoable: true,
        firstAim: readAim(aim, from),
      }),
    [from, aim, attempt],
  );
  return (
    <PlayScreen
      title={text.tryIt}
      session={session}
      backHref={back}
      banner={
        <Notice>
          {text.trying} <a href={back}>{text.backToReplay}</a>
        </Notice>
      }
      menu={[{ label: localText.startAgain, onSelect: () => setAttempt(attempt + 1) }]}
    />
  );
}
