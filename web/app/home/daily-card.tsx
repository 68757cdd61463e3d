import type { VNode } from 'preact';
import { homeText } from '../../core/text/home.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { attempts, streakBefore, today } from '../../solo/daily/days.ts';

const text = homeText.daily;

export function DailyCard(): VNode {
  const date = today();
  const attempt = attempts.value[date];
  const streak = attempt?.score ? attempt.streak : streakBefore(date);
  return (
    <div class="mode-tile card daily-card">
      <a href="/daily">
        <span class="disc mode-coin">
          <Icon name={attempt?.score ? 'check' : 'clock'} />
        </span>
        <span>
          <strong>{text.title}</strong> {streak > 1 && <span class="badge">{text.streak({ days: streak })}</span>}
          <span class="field-hint">
            {attempt?.score ? text.done({ score: attempt.score }) : attempt ? homeText.resume : text.detail}
          </span>
        </span>
      </a>
    </div>
  );
}
