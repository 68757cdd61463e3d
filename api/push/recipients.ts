import type { Queries } from '../db/database.ts';
import { URGENCY } from '../matches/stored-match.ts';
import type { QuietHours } from './quiet-hours.ts';

/** A subscribed device, with what its player wants and is doing at this moment. */
export type Recipient = QuietHours & {
  sessionId: string;
  endpoint: string;
  p256dh: string;
  auth: string;
  origin: string;
  muted: string[];
  /** How many matches are waiting on the player. */
  waiting: number;
  /** The matches that the player has in view, on any device. */
  watching: string[];
};

export function findRecipients(queries: Queries, sessionIds: string[]): Promise<Recipient[]> {
  return queries.$queryRaw<Recipient[]>`
    SELECT session_id AS "sessionId", endpoint, p256dh, auth, origin, muted,
      quiet_from AS "quietFrom", quiet_to AS "quietTo", time_zone AS "timeZone",
      (SELECT count(*)::int FROM seats WHERE player_id = players.id AND urgency = ${URGENCY.waiting}) AS waiting,
      ARRAY (SELECT match_id::text FROM presence WHERE player_id = players.id AND visible) AS watching
    FROM push_subscriptions JOIN players ON players.id = player_id WHERE session_id = ANY (${sessionIds}::uuid[])`;
}
