// No means no, and nothing can be repeated into a flood. Each alert that a player could raise again and again draws on
// a day's quota, and declining an offer uses up the day's quota for offers.
import { DAY, later, MINUTE } from '../core/clock.ts';
import type { Queries } from '../core/db/queries.ts';
import { limit } from '../core/limits.ts';
import type { Change, Effects } from '../matches/change.ts';
import type { MatchEvent } from '../matches/events.ts';
import type { StoredMatch } from '../matches/stored-match.ts';

export type AlertQuota = { playerId: string; fromId: string; topic: string; lastsMs?: number };

/** Challenges, rematches and offers in a match are one topic. */
export const OFFERS = 'offers';

/** For a match's messages, whoever writes them. Reading them starts it afresh. */
export function burstQuota(playerId: string, matchId: string): AlertQuota {
  return { playerId, fromId: playerId, topic: `message ${matchId}`, lastsMs: limit.burstMinutes * MINUTE };
}

/** Says whether there was any left. */
export async function spendQuota(queries: Queries, quota: AlertQuota, now: Date): Promise<boolean> {
  const { playerId, fromId, topic, lastsMs = DAY } = quota;
  const changed = await queries.$executeRaw`
    INSERT INTO allowances AS old (player_id, from_id, topic, used, until)
    VALUES (${playerId}::uuid, ${fromId}::uuid, ${topic}, 1, ${later(now, lastsMs)})
    ON CONFLICT (player_id, from_id, topic) DO UPDATE SET
      used = CASE WHEN old.until > ${now} THEN old.used + 1 ELSE 1 END,
      until = CASE WHEN old.until > ${now} THEN old.until ELSE excluded.until END
    WHERE old.until <= ${now} OR old.used < ${limit.repeatedAlerts}`;
  return changed > 0;
}

type Reply = { by: number; to: number[]; yes: boolean };

function replyIn(match: StoredMatch, before: StoredMatch, event: MatchEvent): Reply | null {
  const hosts = match.seats.filter(({ host }) => host).map(({ seat }) => seat);
  if (event.type === 'offer-declined' || event.type === 'offer-accepted') {
    return { by: event.by, to: event.to, yes: event.type === 'offer-accepted' };
  }
  if (event.type === 'joined' && before.seats[event.by].pending) return { by: event.by, to: hosts, yes: true };
  const isDecline = event.type === 'cancelled' && event.reason === 'declined';
  return isDecline && event.by !== null ? { by: event.by, to: hosts, yes: false } : null;
}

/** Alerts that still wait, as they do through quiet hours, would otherwise come after the no. */
async function dropHeldOffers(queries: Queries, { playerId, fromId }: AlertQuota): Promise<void> {
  await queries.$executeRaw`
    DELETE FROM jobs WHERE payload->>'playerId' = ${playerId} AND payload->>'offeredBy' = ${fromId}`;
}

/** A no silences that player's offers for a day. A yes starts afresh, so that friends can play all evening. */
export function updateOfferQuotas({ match, before, events, now }: Change): Effects {
  const replies = events.flatMap((event) => replyIn(match, before, event) ?? []);
  const writes = replies.flatMap(({ by, to, yes }) =>
    to.map((seat) => async (transaction: Queries): Promise<unknown> => {
      const key = {
        playerId: match.seats[by].playerId as string,
        fromId: match.seats[seat].playerId as string,
        topic: OFFERS,
      };
      if (yes) return transaction.alertQuota.deleteMany({ where: key });
      await dropHeldOffers(transaction, key);
      const spent = { used: limit.repeatedAlerts, until: later(now, DAY) };
      return transaction.alertQuota.upsert({
        where: { playerId_fromId_topic: key },
        create: { ...key, ...spent },
        update: spent,
      });
    }),
  );
  return { writes };
}
