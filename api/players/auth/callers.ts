// Whose a session token is.
import { LRUCache } from 'lru-cache';
import { HOUR, later } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { batched } from '../../core/db/batch.ts';
import { isDiskFull } from '../../core/db/errors.ts';
import { direct } from '../../core/db/queries.ts';
import type { Caller, Identity } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { digest } from '../../core/secrets.ts';
import { HELD_SEATS, heldAt, type StoredSeats } from '../seats/scopes.ts';
import { expiry } from './sessions.ts';

/** Extending a session on every request would make each read a write. */
const RENEW_AFTER = HOUR;

type Session = Identity & {
  tokenHash: string;
  framed: boolean;
  suspended: boolean;
  lastSeenAt: Date;
  expiresAt: Date;
  seats: StoredSeats;
  /** It changes whenever the row does. */
  stamp: string;
};

/** The subquery and the LIMIT keep its plan good, as in `loadMatches`. */
const findSession = batched(
  (queries, hashes) => direct(queries)<Session>`
    SELECT id AS "sessionId", player_id AS "playerId", token_hash AS "tokenHash", parent_id IS NOT NULL AS framed,
           last_seen_at AS "lastSeenAt", expires_at AS "expiresAt", (SELECT suspended FROM players WHERE id = player_id),
           ${HELD_SEATS} AS seats, sessions.xmin::text AS stamp
    FROM unnest((SELECT ${hashes}::text[])) wanted, LATERAL (SELECT xmin, * FROM sessions WHERE token_hash = wanted LIMIT 1) sessions`,
  ({ tokenHash }) => tokenHash,
);

/** Sessions of players' own devices, by their token's hash, as this node last read them. */
const recent = new LRUCache<string, Session>({ max: 2000 });

const isDueForRenewal = ({ lastSeenAt }: Session, now: Date): boolean => lastSeenAt <= later(now, -RENEW_AFTER);

export async function findCaller({ prisma, clock }: Context, token: string): Promise<Caller | null> {
  const now = clock();
  const hash = digest(token);
  const session = await findSession(prisma, hash);
  recent.delete(hash);
  if (!session || session.expiresAt <= now) return null;
  if (session.suspended) throw new Problem('suspended');
  const seats = heldAt(now, session.seats);
  if (seats?.length === 0) return null;
  const { sessionId, playerId, framed } = session;
  const renewed = isDueForRenewal(session, now);
  if (!seats) recent.set(hash, session);
  if (renewed) {
    await prisma.session
      .updateMany({
        where: { id: sessionId },
        data: { lastSeenAt: now, expiresAt: expiry(now, framed) },
      })
      .catch((error: unknown) => {
        // It can wait, and the caller may only want to read.
        if (!isDiskFull(error)) throw error;
      });
  }
  return { sessionId, playerId, framed, renewed, token, seats };
}

/** Whose the token was when it was last looked up. `refuse` is called if a check finds that its session has ended. */
export function recallCaller(context: Context, token: string, refuse: () => Promise<void>): Caller | undefined {
  const now = context.clock();
  const session = recent.get(digest(token));
  if (!session || session.expiresAt <= now || isDueForRenewal(session, now)) return undefined;
  const { sessionId, playerId, framed, stamp } = session;
  let checked: Promise<void> | undefined;
  const check = (): Promise<void> =>
    (checked ??= findCaller(context, token).then((found) => (found ? undefined : refuse())));
  return { sessionId, playerId, framed, renewed: false, token, seats: null, recalled: { stamp, check } };
}
