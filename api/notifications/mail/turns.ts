// Sending one turn mail, which tells of every match that is waiting, and so makes their own jobs needless.
import { later, SECOND } from '../../core/clock.ts';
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
import type { Ledger, Told } from './ledger.ts';
import { type Sending, sendMail } from './send.ts';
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

/** `told` is for `noteSent`, which need not keep a connection waiting. */
export async function sendTurns(
  context: Sending,
  ledger: Ledger,
  delivery: Delivery,
  recipient: Recipient,
): Promise<{ outcome: JobResult; told?: Told[] }> {
  const { prisma, settings, clock } = context;
  const { playerId, address, mailedAt } = recipient;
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

  const hashes = [...keys].map(([matchId, key]) => ({ matchId, hash: digest(key) }));
  if (!(await ledger.claim({ playerId, address, mailedAt, keys: hashes }))) return { outcome: lookAgain(clock()) };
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
