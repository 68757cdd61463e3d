import { locale } from './messages.ts';

/** A day where the player is, with its year unless that is this one. */
export function dateOf(time: string): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(locale(), { day: 'numeric', month: 'long', year });
}
