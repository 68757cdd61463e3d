// What is written before and after each turn mail. Mails that leave together share their statements.
import { DAY, later } from '../../core/clock.ts';
import { direct } from '../../core/db/queries.ts';
import { gathered } from '../../core/jobs/gather.ts';
import { limit } from '../../core/limits.ts';
import { MAIL_LEASE_MS, type Sending } from './send.ts';
import type { Recipient } from './when.ts';

/** A connection waits for its claim, and nothing waits for the note that a mail has left. */
const CLAIM_PAUSE_MS = 1;
const SENT_PAUSE_MS = 50;

type Claim = Pick<Recipient, 'playerId' | 'address' | 'mailedAt'> & { keys: { matchId: string; hash: string }[] };

/** Returns the players whose mailboxes it took. It is one statement, so no key outlives an address that is being removed. */
async function claimAll({ prisma, clock }: Sending, claims: Claim[]): Promise<string[]> {
  const now = clock();
  const stored = await direct(prisma)<{ id: string }>`
    WITH wanted AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(claims)}::json)
        AS wanted ("playerId" uuid, address text, "mailedAt" timestamptz, keys json)
    ), claimed AS (
      UPDATE mailboxes SET sending_until = ${later(now, MAIL_LEASE_MS)} FROM wanted
      WHERE player_id = ANY (ARRAY (SELECT "playerId" FROM wanted)) AND player_id = "playerId"
        AND mailboxes.address = wanted.address AND turns AND NOT refused
        AND mailed_at IS NOT DISTINCT FROM "mailedAt" AND (sending_until > ${now}) IS NOT TRUE
      RETURNING player_id, keys
    )
    INSERT INTO seat_keys (hash, player_id, scope, scope_id, since, created_at, expires_at)
    SELECT hash, player_id, 'mail', "matchId", ${now}, ${now}, ${later(now, limit.mailKeyDays * DAY)}
    FROM claimed, json_to_recordset(keys) AS key ("matchId" uuid, hash text)
    RETURNING player_id AS id`;
  return stored.map(({ id }) => id);
}

/** One match that a mail has told of, as it stood `at` that time. */
export type Told = { playerId: string; address: string; matchId: string; at: Date; warnedAt: Date | null };

/** Frees the mailboxes of mails that have left, and notes what their readers now know. */
async function noteSent({ prisma, clock }: Sending, told: Told[]): Promise<void> {
  await direct(prisma)`
    WITH told AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(told)}::json)
        AS told ("playerId" uuid, address text, "matchId" uuid, at timestamptz, "warnedAt" timestamptz)
    ), freed AS (
      UPDATE mailboxes SET sending_until = NULL, mailed_at = ${clock()}
      WHERE player_id = ANY (ARRAY (SELECT "playerId" FROM told))
        AND (player_id, address) IN (SELECT "playerId", address FROM told)
      RETURNING player_id
    )
    INSERT INTO known_turns AS old (player_id, match_id, known_at, warned_at)
    SELECT player_id, "matchId", at, "warnedAt" FROM told JOIN freed ON player_id = "playerId"
    ON CONFLICT (player_id, match_id) DO UPDATE
      SET known_at = greatest(old.known_at, excluded.known_at), warned_at = coalesce(excluded.warned_at, old.warned_at)`;
}

export type Ledger = {
  /** Takes a mailbox for one mail, and makes its keys work. False if another has it, or it has changed since it was read. */
  claim(claim: Claim): Promise<boolean>;
  noteSent(told: Told[]): Promise<void>;
};

/** For one batch of jobs, in which each player has one mail at most. */
export function openLedger(context: Sending): Ledger {
  const taken = new Set<string>();
  const claim = gathered<Claim>(async (claims) => {
    for (const id of await claimAll(context, claims)) taken.add(id);
  }, CLAIM_PAUSE_MS);
  return {
    claim: (wanted) => claim(wanted).then(() => taken.has(wanted.playerId)),
    noteSent: gathered<Told[]>((mails) => noteSent(context, mails.flat()), SENT_PAUSE_MS),
  };
}
