import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { playText } from '../../core/text/play.ts';
import type { Clock } from '../session/session.ts';

const HURRY_SECONDS = 10;

function inShort(seconds: number): string {
  const { minute, hour, day } = playText.clock.left;
  if (seconds < 100) return `${seconds}`;
  if (seconds < 6000) return minute({ amount: Math.ceil(seconds / 60) });
  return seconds < 172_800
    ? hour({ amount: Math.round(seconds / 3600) })
    : day({ amount: Math.round(seconds / 86_400) });
}

/** Counts down in whole seconds. It stands full until the previous shot has finished and the time starts to run. */
export function ShotClock({ clock, mine }: { clock: Clock; mine: boolean }): VNode {
  const [, setTicks] = useState(0);
  const left = Math.max(0, clock.deadline - performance.now());
  useEffect(() => {
    if (left === 0) return undefined;
    const timer = setTimeout(() => setTicks((ticks) => ticks + 1), (left % 1000) + 5);
    return () => clearTimeout(timer);
  });

  const seconds = Math.ceil(Math.min(left, clock.duration) / 1000);
  const hurry = seconds <= HURRY_SECONDS && clock.duration > HURRY_SECONDS * 1000;
  return (
    <>
      <span
        class={`shot-clock ${hurry ? 'hurry' : ''}`}
        role="timer"
        aria-label={playText.clock.label}
        style={{ '--left': `${(seconds * 100_000) / clock.duration}%` }}
      >
        {inShort(seconds)}
      </span>
      <span class="visually-hidden" aria-live="assertive">
        {mine && hurry && playText.clock.hurry({ seconds: HURRY_SECONDS })}
      </span>
    </>
  );
}
