// Mail. It is slower than a push and harder to ignore, so it carries only what the player has to act on.

import { DAY, later, MINUTE } from '../../core/clock.ts';
import type { Destination, NewJob } from '../../core/jobs/outbox.ts';
import { seatOf } from '../../matches/stored-match.ts';
import type { Transport } from '../delivery.ts';
import type { Notification } from '../kinds/all.ts';
import { openLedger } from './ledger.ts';
import type { MailContext } from './mailer.ts';
import { sendRequested } from './requested.ts';
import { lookAgain, sendTurns } from './turns.ts';
import { findRecipients, holdMail, isWarning } from './when.ts';

const MAILED: Notification['kind'][] = [
  'match.turn',
  'match.joined',
  'match.challenge',
  'match.nudge',
  'match.reminder',
  'competition.reminder',
];

export const turnLane = (playerId: string): Destination => ({ lane: 'mail', mailboxOf: playerId });

/** In a lane of its own, so that no crowd of turns comes between a player and their code. */
export function requestJob(requestId: string, playerId: string): NewJob {
  const payload: Notification = { kind: 'mail.request', requestId, playerId, matchId: null };
  return { kind: 'mail', lane: 'mail codes', payload };
}

export const mailTransport: Transport<MailContext> = {
  carries: 'alerts',
  destinationOf: ({ kind, playerId }, { SMTP_URL }) => (SMTP_URL && MAILED.includes(kind) ? turnLane(playerId) : null),

  async prepare(context, jobs) {
    const { prisma, mailer, clock } = context;
    // Another node may have the SMTP_URL that this one lacks.
    if (!mailer) {
      return async ({ job }) =>
        clock() > later(job.createdAt, DAY)
          ? { result: 'stale' }
          : { result: 'postponed', until: later(clock(), MINUTE) };
    }
    const sending = { ...context, mailer };
    const found = await findRecipients(
      prisma,
      jobs.map(({ payload }) => (payload as Notification).playerId),
    );
    const recipients = new Map(found.map((recipient) => [recipient.playerId, recipient]));
    const ledger = openLedger(sending);

    return async (delivery, due) => {
      const { notification, reader, match } = delivery;
      if (notification.kind === 'mail.request') {
        const outcome = await mailer.inTurn(true, () => sendRequested(sending, delivery, notification.requestId));
        return outcome ?? lookAgain(clock());
      }
      const [recipient, now] = [recipients.get(reader.id), clock()];
      const held = holdMail(delivery, recipient, now);
      // Drawing costs more than sending, so it is done while the turn waits for others.
      if (match && held?.result === 'postponed' && !holdMail(delivery, recipient, held.until))
        await context.drawBoard(match, seatOf(match, reader.id).seat);
      if (held || !recipient) return held ?? { result: 'muted' };
      const ready = due.filter((each) => each.reader.id === reader.id && !holdMail(each, recipient, now));
      if ((ready.find(isWarning) ?? ready[0]) !== delivery) return lookAgain(now);
      const sent = await mailer.inTurn(false, () => sendTurns(sending, ledger, delivery, recipient));
      if (sent?.told) await ledger.noteSent(sent.told);
      return sent?.outcome ?? lookAgain(clock());
    };
  },
};
