import type { VNode } from 'preact';
import { client, profile } from '../../account/identity.ts';
import { ON_RETURN, useAnswer } from '../../core/network/use-answer.ts';
import { homeText } from '../../core/text/home.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { useTicking } from '../../core/ui/timers.ts';
import { attempts, dateOf, dayOf, streakBefore, today } from '../../solo/daily/days.ts';

const text = homeText.daily;
const MINUTE = 60_000;

/** What the server knows of a day, which may have been played on another device. Until then, the day before's streak. */
async function askAbout(date: string): Promise<{ date: string; score?: number; streak?: number }> {
  const mineOn = async (date: string) =>
    (await client.request('GET', '/api/daily/:date/results', { params: { date } })).mine;
  if (!profile.peek()) return { date };
  return { date, ...((await mineOn(date)) ?? { streak: (await mineOn(dateOf(dayOf(date) - 1)))?.streak }) };
}

export function DailyCard(): VNode {
  useTicking(MINUTE);
  const date = today();
  const { answer } = useAnswer(() => askAbout(date), [date, profile.value?.player.id], ON_RETURN);
  const sent = answer?.date === date ? answer : null;
  const attempt = attempts.value[date];
  const score = sent?.score ?? attempt?.score;
  const streak = Math.max(sent?.streak ?? 0, attempt?.score ? attempt.streak : streakBefore(date));
  return (
    <li class="mode-tile card">
      <a href="/daily">
        <span class="disc mode-coin daily">
          <Icon name={score ? 'check' : 'clock'} />
        </span>
        <span>
          <strong>{text.title}</strong> {streak > 1 && <span class="badge">{text.streak({ days: streak })}</span>}
          <span class="field-hint">{score ? text.done({ score }) : attempt ? homeText.resume : text.detail}</span>
        </span>
      </a>
    </li>
  );
}
