// Values in the form that messages take them.
import { isolate } from './isolate.ts';
import { locale } from './messages.ts';

/** An amount to the right or the left. */
export function sided(amount: number): { side: 'left' | 'right' | 'none'; size: number } {
  return { side: amount === 0 ? 'none' : amount < 0 ? 'left' : 'right', size: Math.abs(amount) };
}

/** People's names as one list, each kept from reordering its neighbours. */
export function together(names: readonly string[]): string {
  const tag = locale();
  // American English is the one that writes "Asha & Ben", which leaves more room on a phone.
  return new Intl.ListFormat(tag === 'en-GB' ? 'en' : tag, { style: 'short' }).format(names.map(isolate));
}

/** A `YYYY-MM-DD`, as the moment at which it is noon where the player is. */
export const noonOf = (date: string): Date => new Date(`${date}T12:00`);

/** For a message picked from a group in which only some have placeholders. */
export function filled<Values>(message: string | ((values: Values) => string), values: Values): string {
  return typeof message === 'string' ? message : message(values);
}

type Tally = { wins: number; losses: number };

export function headToHead({ wins, losses }: Tally): Tally & { standing: 'ahead' | 'behind' | 'level' } {
  return { wins, losses, standing: wins === losses ? 'level' : wins > losses ? 'ahead' : 'behind' };
}

/** The part of the day is named, since Hindi, Tamil and Bengali would otherwise borrow "pm". */
export const TIME_OF_DAY = { hour: 'numeric', minute: '2-digit', dayPeriod: 'short' } as const;

/** A day and a time of day, where the player is. */
export function momentOf(time: string | number): string {
  const parts = { weekday: 'short', day: 'numeric', month: 'short', ...TIME_OF_DAY } as const;
  return new Date(time).toLocaleString(locale(), parts);
}
