// The mails about an address: its codes, and word that it has been replaced or removed.
import { later, MINUTE } from '../../core/clock.ts';
import type { MailRequest } from '../../core/db/generated/client.ts';
import type { JobResult } from '../../core/jobs/outbox.ts';
import { limit } from '../../core/limits.ts';
import { named } from '../../core/text/messages.ts';
import { codeFor, findHolders, type Purpose } from '../../players/mail/codes.ts';
import { isManaged } from '../../players/managed.ts';
import type { Delivery } from '../delivery.ts';
import { layOut, type Mail, type Part } from './layout.ts';
import { MAIL_LEASE_MS, type Sending, sendMail } from './send.ts';
import { mailText } from './text.ts';

type Addressed = MailRequest & { address: string };

/** Null if it is no longer true. */
async function write(
  context: Sending,
  request: Addressed,
  { id, name, language }: Delivery['reader'],
): Promise<Mail | null> {
  const say = mailText(language);
  const sentence = (text: string): Part => ({ is: 'sentence', text });
  const code = (playerId: string): Part => ({ is: 'code', text: codeFor(context, request, playerId) });
  const ending: Part[] = [
    { is: 'small', text: say('codeLasts', { minutes: limit.mailCodeMinutes }) },
    { is: 'small', text: say('notYou') },
  ];

  switch (request.purpose as Purpose) {
    // It may go to a stranger, so it has no link, and nothing that a player wrote.
    case 'confirm':
      return { language, subject: say('confirmSubject'), parts: [sentence(say('confirm')), code(id), ...ending] };
    case 'sign-in': {
      const holders = await findHolders(context.prisma, request.address);
      const players = holders.filter((each) => !isManaged(context.settings, each) && !request.usedBy.includes(each.id));
      if (players.length === 0) return null;
      const codes = players.flatMap((each) => [
        code(each.id),
        sentence(say('codeFor', { name: named(each.name, language) })),
      ]);
      const opening = sentence(say(players.length > 1 ? 'signInShared' : 'signIn'));
      return { language, subject: say('signInSubject'), parts: [opening, ...codes, ...ending] };
    }
    case 'replaced': {
      if (await context.prisma.mailbox.count({ where: { playerId: id, address: request.address } })) return null;
      const parts = [say('replaced', { name: named(name, language) }), say('replacedNotYou')].map(sentence);
      return { language, subject: say('replacedSubject'), parts };
    }
  }
}

export async function sendRequested(context: Sending, { job, reader }: Delivery, id: string): Promise<JobResult> {
  const { prisma, settings, clock } = context;
  const request = await prisma.mailRequest.findUnique({ where: { id } });
  const address = request?.address;
  const mail = address && (await write(context, { ...request, address }, reader));
  if (!mail) return { result: 'stale' };

  const startCodes = (): Promise<unknown> =>
    prisma.mailRequest.updateMany({
      where: { id },
      data: { expiresAt: later(clock(), limit.mailCodeMinutes * MINUTE) },
    });
  await prisma.job.updateMany({ where: { id: job.id }, data: { runAt: later(clock(), MAIL_LEASE_MS) } });
  // Before it leaves, since it may be read before we hear that it was taken; and again after, since that may be slow.
  await startCodes();
  const outcome = await sendMail(context, address, layOut(settings, mail));
  if (outcome.result === 'refused') await prisma.mailRequest.updateMany({ where: { id }, data: { refused: true } });
  if (outcome.result !== 'sent') return outcome;
  if (request.purpose === 'replaced') await prisma.mailRequest.updateMany({ where: { id }, data: { address: null } });
  else await startCodes();
  return outcome;
}
