import type { Request } from 'express';
import type { Context } from '../../core/context.ts';
import { retryOnConflict } from '../../core/db/errors.ts';
import { publicOrigin } from '../../core/http/origin.ts';
import { addressOf } from '../../core/http/rate-limits.ts';
import { type Identity, route } from '../../core/http/route.ts';
import { Problem } from '../../core/problems.ts';
import { idempotencyHeaders } from '../../matches/schemas.ts';
import { queueLateWarnings } from '../../notifications/mail/late-warnings.ts';
import { stillWorks } from '../../players/mail/codes.ts';
import { unsubscribe } from '../../players/mail/unsubscribe.ts';
import { confirmAddress } from './confirm.ts';
import { removeAddress } from './remove.ts';
import { askToConfirm, askToSignIn } from './requests.ts';
import { type Email, emailChangeSchema, emailSchema, mailedCodeSchema, newAddressSchema } from './schemas.ts';

async function readEmail({ prisma, clock }: Context, { playerId, sessionId }: Identity): Promise<Email> {
  const {
    address = null,
    turns = false,
    refused = false,
  } = (await prisma.mailbox.findUnique({ where: { playerId } })) ?? {};
  const asked = await prisma.mailRequest.findFirst({
    where: { playerId, sessionId, purpose: 'confirm', OR: [{ expiresAt: null }, stillWorks(clock())] },
    orderBy: { createdAt: 'desc' },
  });
  return {
    address,
    turns,
    refused,
    pending: asked?.address ? { address: asked.address, refused: asked.refused } : null,
  };
}

async function admitRequest(request: Request, { settings, rates }: Context): Promise<void> {
  if (!settings.SMTP_URL) throw new Problem('mail_off');
  await rates.count('mailCodes', addressOf(request));
}

export const mailRoutes = [
  route({
    name: 'getEmail',
    summary: "The caller's email address, and whether their turns are mailed to it.",
    address: 'GET /api/me/email',
    access: 'device',
    answers: { 200: emailSchema },
    handle: async ({ caller }, context) => ({ status: 200, body: await readEmail(context, caller) }),
  }),

  route({
    name: 'setEmail',
    summary:
      'Mails a code to an address. It gets nothing more, and any earlier address stays, until that is confirmed.',
    address: 'PUT /api/me/email',
    access: 'device',
    body: newAddressSchema,
    answers: { 202: null },
    problems: ['mail_off', 'managed_by_host'],
    async handle({ caller, body, request }, context) {
      await admitRequest(request, context);
      await askToConfirm(context, caller, body.address);
      return { status: 202 };
    },
  }),

  route({
    name: 'confirmEmail',
    summary: 'Gives the mailed code, from the device that asked for it. An address that this replaces is told.',
    address: 'PUT /api/me/email/confirmation',
    access: 'device',
    body: mailedCodeSchema,
    answers: { 200: emailSchema },
    problems: ['code_not_found', 'limit_reached'],
    async handle({ caller, body, request }, context) {
      await confirmAddress(context, caller, body.code, publicOrigin(request, context.settings));
      return { status: 200, body: await readEmail(context, caller) };
    },
  }),

  route({
    name: 'changeEmail',
    summary: 'Switches turn mail on or off.',
    address: 'PATCH /api/me/email',
    access: 'device',
    rate: 'accountChanges',
    body: emailChangeSchema,
    answers: { 200: emailSchema },
    problems: ['no_address'],
    async handle({ caller, body }, context) {
      const { playerId } = caller;
      await context.prisma.$transaction(async (transaction) => {
        const { count } = await transaction.mailbox.updateMany({ where: { playerId }, data: body });
        if (count === 0) throw new Problem('no_address');
        await queueLateWarnings(transaction, context.clock(), playerId);
      });
      return { status: 200, body: await readEmail(context, caller) };
    },
  }),

  route({
    name: 'removeEmail',
    summary: "Tells the caller's address that it is removed, forgets it, and ends the links that were mailed to it.",
    address: 'DELETE /api/me/email',
    access: 'device',
    answers: { 204: null },
    async handle({ caller }, { prisma, clock, wakeWorker }) {
      await retryOnConflict(() =>
        prisma.$transaction((transaction) => removeAddress(transaction, clock(), caller.playerId)),
      );
      wakeWorker();
      return { status: 204 };
    },
  }),

  route({
    name: 'askForSignInCode',
    summary:
      'Mails an address a code for each player who has confirmed it, to give to `POST /api/sessions`. The answer is the same if there is none.',
    address: 'POST /api/email-sign-ins',
    access: 'anyone',
    body: newAddressSchema,
    headers: idempotencyHeaders,
    answers: { 202: null },
    problems: ['mail_off'],
    async handle({ body, headers, request }, context) {
      await admitRequest(request, context);
      await askToSignIn(context, body.address, headers['idempotency-key']);
      return { status: 202 };
    },
  }),

  route({
    name: 'stopTurnMail',
    summary:
      "Stops one player's turn mail in one click (RFC 8058). Any body is ignored. A GET is a page that asks first.",
    address: 'POST /unsubscribe/:token',
    access: 'probe',
    answers: { 200: null },
    problems: ['link_not_found', 'unavailable'],
    async handle({ params }, context) {
      await unsubscribe(context, params.token);
      return { status: 200 };
    },
  }),
];
