import { later, MINUTE } from '../clock.ts';

export type QuietHours = { quietFrom: string | null; quietTo: string | null; timeZone: string };

const MINUTES_A_DAY = 24 * 60;
const LONGEST_WAIT_MINUTES = 30;

const minuteOfDay = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));
const minutesUntil = (to: number, from: number): number => (to - from + MINUTES_A_DAY) % MINUTES_A_DAY;

/**
 * When to look again if it is quiet now; otherwise null. It looks at least every half hour, so that a change of
 * clocks, of time zone or of the hours themselves needs no arithmetic.
 */
export function quietUntil({ quietFrom, quietTo, timeZone }: QuietHours, now: Date): Date | null {
  if (!quietFrom || !quietTo) return null;
  const local = now.toLocaleTimeString('en-GB', { timeZone, hourCycle: 'h23', hour: '2-digit', minute: '2-digit' });
  const [from, to, minute] = [quietFrom, quietTo, local].map(minuteOfDay);
  if (minutesUntil(minute, from) >= minutesUntil(to, from)) return null;
  return later(now, Math.min(minutesUntil(to, minute), LONGEST_WAIT_MINUTES) * MINUTE - (now.getTime() % MINUTE));
}
