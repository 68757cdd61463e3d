import type { RefObject, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { tableOf } from '../../../shared-sim/internal.ts';
import { BoardView } from '../../board/board-view.tsx';
import { learnText as text } from '../../core/text/learn.ts';
import { verdict } from '../../core/text/verdict.ts';
import { prefersCalm } from '../../core/ui/appearance.ts';
import { IconButton } from '../../core/ui/button.tsx';
import { playbackOf, restingPieces, strokeOf } from '../../game/play/playback.ts';
import { LESSONS, type LessonName, stepsOf } from './lessons.ts';

/** Each shot is lined up, moves, and rests. The board says when the moving is over. */
const PHASES = ['aiming', 'moving', 'resting'] as const;
const HOLD_MS = { aiming: 1200, resting: 2400 };

function useIsInView(element: RefObject<Element | null>): boolean {
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView((entries.at(-1)?.intersectionRatio ?? 0) >= 0.6), {
      threshold: 0.6,
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isInView;
}

/** A rule, with a small board that acts it out over and over while it is in view. */
export function LessonCard({ name, number }: { name: LessonName; number: number }): VNode {
  const { title, text: explanation } = text.lessons[name];
  const steps = useMemo(() => stepsOf(LESSONS[name]), [name]);
  const figure = useRef<HTMLElement>(null);
  const [isPlaying, setPlaying] = useState(() => !prefersCalm());
  const isRunning = useIsInView(figure) && isPlaying;

  const [beat, setBeat] = useState(0);
  const phase = PHASES[beat % PHASES.length];
  const step = steps[Math.floor(beat / PHASES.length) % steps.length];
  useEffect(() => {
    if (!isRunning || phase === 'moving') return undefined;
    const timer = setTimeout(() => setBeat(beat + 1), HOLD_MS[phase]);
    return () => clearTimeout(timer);
  }, [beat, isRunning]);

  const board = useMemo(() => {
    const stroke = strokeOf(step);
    if (phase === 'aiming') return { pieces: step.before.pieces, shownAim: stroke && { ...stroke, guide: true } };
    return { pieces: restingPieces(step), playback: phase === 'moving' ? playbackOf(step) : null };
  }, [step, phase]);

  return (
    <li class="card lesson">
      <div class="stack">
        <h2>
          <span class="lesson-number">{number}</span> {title}
        </h2>
        <p>{explanation}</p>
      </div>
      <figure ref={figure}>
        <BoardView
          label={text.demo({ title })}
          table={tableOf(step.before.setup)}
          silent
          paused={!isRunning}
          onPlayed={() => setBeat(beat + 1)}
          {...board}
        />
        <figcaption>
          <span class={isPlaying && phase !== 'resting' ? 'unrevealed' : undefined}>
            {verdict(step, ['', text.opponent], 0)}
          </span>
          <IconButton
            icon={isPlaying ? 'pause' : 'play'}
            label={(isPlaying ? text.pauseDemo : text.playDemo)({ title })}
            onClick={() => setPlaying(!isPlaying)}
          />
        </figcaption>
      </figure>
    </li>
  );
}
