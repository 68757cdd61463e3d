import { type MatchRecord, replay } from '../../shared-sim/index.ts';

/** An attempt's score, or why it has none. */
export function scoreAttempt(record: MatchRecord): { score: number } | { fault: string } {
  const played = replay(record);
  if (!played.ok) return { fault: played.message };
  if (played.match.result?.reason !== 'cleared') return { fault: 'These shots do not clear the board.' };
  return { score: played.match.points[0] };
}
