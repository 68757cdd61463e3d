// Sending one turn mail, which tells of every match that is waiting, and so makes their own jobs needless.
import { DAY, later, SECOND } from '../../core/clock.ts';
import { direct } from '../../core/db/queries.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { digest, randomToken } from '../../core/secrets.ts';
import { momentOf, turnPath } from '../../matches/links/token.ts';
import { loadMatches } from '../../matches/store.ts';
import { findSeat, isWaitingOn, type StoredMatch, seatOf } from '../../matches/stored-match.ts';
import { unsubscribeToken } from '../../players/mail/unsubscribe.ts';
import { deriveKey } from '../../players/seats/keys.ts';
import type { Delivery } from '../delivery.ts';
import { layOut } from './layout.ts';
import { MAIL_LEASE_MS, type Sending, sendMail } from './send.ts';
import { writeTurnMail } from './turn-words.ts';
import { isWarning, type Recipient } from './when.ts';

const LOOK_AGAIN_MS = 5 * SECOND;

export const lookAgain = (now: Date): JobResult => ({ result: 'postponed', until: later(now, LOOK_AGAIN_MS) });

/** Those in which someone is waiting for the reader, and whose switch is on. */
async function findOthers({ prisma }: Sending, delivery: Delivery, { waiting }: Recipient): Promise<StoredMatch[]> {
  const { reader, matchId } = delivery;
  const ids = waiting.map(({ id }) => id).filter((id) => id !== matchId && !reader.watching.includes(id));
  const matches = ids.length > 0 ? await loadMatches(prisma, ids) : [];
  return matches
    .filter((match) => {
      const seat = findSeat(match, reader.id);
      if (!seat || !isWaitingOn(match, seat) || match.seats.length === 1) return false;
      if (seat.pending) return !reader.muted.includes('challenge');
      return (
        match.status === 'playing' && (!reader.muted.includes('turn') || (isWarning(delivery) && isOverdue(match)))
      );
    })
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

/** Its reminder has come, and it has a deadline, which the mail states. */
const isOverdue = ({ remindAt, deadline, finishBy }: StoredMatch): boolean =>
  !remindAt && Boolean(deadline ?? finishBy);

/**
 * Takes the mailbox for one mail, and makes that mail's keys work. False if another mail has it, or it has changed since
 * it was read. It is one statement, so that no key outlives an address that is being removed.
 */
async function claim({ prisma, clock }: Sending, recipient: Recipient, keys: Map<string, string>): Promise<boolean> {
  const { playerId, address, mailedAt } = recipient;
  const now = clock();
  const stored = await direct(prisma)`
    WITH claimed AS (
      UPDATE mailboxes SET sending_until = ${later(now, MAIL_LEASE_MS)}
      WHERE player_id = ${playerId}::uuid AND address = ${address} AND turns AND NOT refused
        AND mailed_at IS NOT DISTINCT FROM ${mailedAt}::timestamptz AND (sending_until > ${now}) IS NOT TRUE
      RETURNING player_id
    )
    INSERT INTO seat_keys (hash, player_id, scope, scope_id, since, created_at, expires_at)
    SELECT hash, player_id, 'mail', match_id, ${now}, ${now}, ${later(now, limit.mailKeyDays * DAY)}
    FROM claimed, unnest(${[...keys.keys()]}::uuid[], ${[...keys.values()].map(digest)}::text[]) AS key (match_id, hash)
    RETURNING hash`;
  return stored.length > 0;
}

/** One match that a mail has told of, as it stood `at` that time. */
export type Told = { playerId: string; address: string; matchId: string; at: Date; warnedAt: Date | null };

/** Frees the mailboxes of mails that have left, and notes what their readers now know. */
export async function noteSent({ prisma, clock }: Sending, told: Told[]): Promise<void> {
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

/** `told` is for `noteSent`, which need not keep a connection waiting. */
export async function sendTurns(
  context: Sending,
  delivery: Delivery,
  recipient: Recipient,
): Promise<{ outcome: JobResult; told?: Told[] }> {
  const { prisma, settings, clock } = context;
  const { playerId, address } = recipient;
  const at = clock();
  const [first, others] = [delivery.match as StoredMatch, await findOthers(context, delivery, recipient)];
  const matches = [first, ...others];
  const shown = matches.slice(0, limit.matchesPerMail);
  const keys = new Map(shown.map(({ id }) => [id, deriveKey(randomToken(), '')]));
  const origin = settings.PUBLIC_URL ?? recipient.origin;
  const linked = shown.map((match) => {
    const path = turnPath(context, momentOf(match, seatOf(match, playerId)));
    return { match, url: `${origin}${path}#${keys.get(match.id)}` };
  });
  const stopUrl = `${origin}/unsubscribe/${unsubscribeToken(context, recipient)}`;
  const mail = layOut(
    settings,
    await writeTurnMail(context, delivery, { linked, more: matches.length - shown.length, stopUrl }),
  );
  const headers = {
    ...mail.headers,
    'List-Unsubscribe': { prepared: true, value: `<${stopUrl}>` },
    'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
  };

  if (!(await claim(context, recipient, keys))) return { outcome: lookAgain(clock()) };
  const outcome = await sendMail(context, address, { ...mail, headers });
  if (outcome.result !== 'sent') {
    await prisma.mailbox.updateMany({ where: { playerId, address }, data: { sendingUntil: null } });
    return { outcome };
  }
  const warned = isWarning(delivery) ? [first, ...shown.filter(isOverdue)] : [];
  const told = matches.map((match) => ({
    playerId,
    address,
    matchId: match.id,
    at,
    warnedAt: warned.includes(match) ? at : null,
  }));
  return { outcome, told };
}
