import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { computerSeed, isAsGood, type Match, type Shot, type Step, takeStep } from '../../../shared-sim/internal.ts';
import type { BoardViewProps } from '../../board/board-view.tsx';
import type { Playback } from '../../board/scene/types.ts';
import { replayText as text } from '../../core/text/replay.ts';
import { shellText } from '../../core/text/shell.ts';
import { Button } from '../../core/ui/button.tsx';
import { playbackOf, strokeOf } from '../play/playback.ts';
import { choose } from '../session/computer-move.ts';
import type { Cast } from './cast.ts';
import { ShotCard } from './shot-card.tsx';

type Suggestion = {
  /** Master's shot if that is better, and otherwise the one that was played. */
  step: Step;
  wasMatched: boolean;
  /** Draws it lined up with its paths, or moving. */
  board: Omit<BoardViewProps, 'label' | 'table'>;
  play(): void;
};

/** What Master would play in place of a step. Null until it has decided. */
export function useSuggestion(played: Step | null): Suggestion | null {
  const before = played?.before;
  const [step, setStep] = useState<Step | null>(null);
  const [playback, setPlayback] = useState<Playback | null>(null);
  const stroke = useMemo(() => step && strokeOf(step), [step]);
  useEffect(() => {
    setPlayback(null);
    if (!played || !before) return undefined;
    let isWanted = true;
    choose(before, 'master', computerSeed(before)).then((action) => {
      const taken = takeStep(before, action);
      if (isWanted) setStep(taken.ok && !isAsGood(played, action) ? taken.step : played);
    });
    return () => {
      isWanted = false;
    };
  }, [before]);

  if (!step || !played || step.before !== before) return null;
  return {
    step,
    wasMatched: step.hash === played.hash,
    board: {
      pieces: before.pieces,
      paths: stroke,
      shownAim: playback ? null : stroke,
      playback,
      onPlayed: () => setPlayback(null),
    },
    play: () => setPlayback(playbackOf(step)),
  };
}

type SuggestionCardProps = {
  suggestion: Suggestion;
  cast: Cast;
  onTry?(from: Match, aim?: Shot): void;
  onClose(): void;
};

export function SuggestionCard({
  suggestion: { step, wasMatched, play },
  cast,
  onTry,
  onClose,
}: SuggestionCardProps): VNode {
  return (
    <ShotCard
      title={wasMatched ? text.noBetter : text.suggestion}
      sentence={wasMatched ? cast.verdict(step) : text.wouldHappen({ verdict: cast.verdict(step) })}
      action={step.action}
    >
      <div class="row fill">
        <Button size="small" variant="primary" icon="play" onClick={play}>
          {text.playSuggestion}
        </Button>
        <Button size="small" icon="target" onClick={() => onTry?.(step.before, strokeOf(step)?.shot)}>
          {text.tryIt}
        </Button>
        <Button size="small" icon="undo" onClick={onClose}>
          {wasMatched ? shellText.close : text.hideSuggestion}
        </Button>
      </div>
    </ShotCard>
  );
}
