import { locale } from './messages.ts';

/** A time zone as the player's language names it. One that this browser has not heard of keeps its id. */
export function nameOfZone(timeZone: string): string {
  try {
    // Its generic name is only an offset.
    const timeZoneName = timeZone === 'UTC' ? 'long' : 'longGeneric';
    const parts = new Intl.DateTimeFormat(locale(), { timeZone, timeZoneName }).formatToParts();
    return parts.find(({ type }) => type === 'timeZoneName')?.value ?? timeZone;
  } catch {
    return timeZone;
  }
}
