import { route } from '../core/http/route.ts';
import type { Settings } from '../core/settings.ts';
import { idempotencyHeaders } from '../matches/schemas.ts';
import { makeReport } from './reports.ts';
import { newReportSchema, reportMadeSchema, type Site, siteSchema } from './schemas.ts';

function describeSite({
  SITE_NAME,
  SITE_CONTACT,
  PRIVACY_URL,
  KEEP_MATCHES_DAYS,
  CORS_ORIGINS,
  SERVICE_KEY,
}: Settings): Site {
  return {
    name: SITE_NAME ?? null,
    contact: SITE_CONTACT ? (URL.parse(SITE_CONTACT) ? SITE_CONTACT : `mailto:${SITE_CONTACT}`) : null,
    privacyUrl: PRIVACY_URL ?? null,
    keepMatchesDays: KEEP_MATCHES_DAYS ?? null,
    hasHostApp: SERVICE_KEY !== undefined,
    hostOrigins: CORS_ORIGINS,
  };
}

export const adminRoutes = [
  route({
    name: 'getSite',
    summary: 'Who runs this server, and how to reach them.',
    address: 'GET /api/site',
    // A suspended player needs the contact most.
    access: 'probe',
    answers: { 200: siteSchema },
    problems: ['foreign_origin'],
    handle: async (_call, { settings }) => ({
      status: 200,
      body: { ...describeSite(settings), ...(settings.SMTP_URL && { mail: true as const }) },
    }),
  }),

  route({
    name: 'reportPlayer',
    summary:
      'Tells the operator of another player or a message of theirs, from a match, a competition or a top list. That player is not told.',
    address: 'POST /api/reports',
    rate: 'reports',
    body: newReportSchema,
    headers: idempotencyHeaders,
    answers: { 201: reportMadeSchema },
    problems: ['match_not_found', 'competition_not_found', 'player_not_found', 'message_not_found', 'key_reused'],
    handle: async ({ caller, body, headers }, context) => ({
      status: 201,
      body: { id: await makeReport(context, caller.playerId, body, headers['idempotency-key']) },
    }),
  }),
];
