import type { Settings } from '../settings.ts';

/** Where a notification leads: the host app's own page for the match if it has one, or else ours. */
export function matchUrl({ MATCH_URL }: Settings, matchId: string, origin: string): string {
  return MATCH_URL?.replaceAll('{id}', matchId) ?? `${origin}/m/${matchId}`;
}
