/** Every time that the game depends on comes from one of these, so that a test can make a week pass at once. */
export type Clock = () => Date;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function later(time: Date, milliseconds: number): Date {
  return new Date(time.getTime() + milliseconds);
}
