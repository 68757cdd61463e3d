import { limit } from '../limits.ts';

/** `JSON.parse` takes any depth, but whatever walks its result afterwards would run out of stack. */
export function isTooDeep(value: unknown, levelsLeft = limit.nesting): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((inner) => isTooDeep(inner, levelsLeft - 1));
}
