import { z } from 'zod';
import { limit } from '../core/limits.ts';
import { visibleText } from '../players/text.ts';

export const reasonSchema = visibleText(limit.reasonCharacters, limit.textCodeUnits);

export const newReportSchema = z.object({
  playerId: z.uuid(),
  matchId: z
    .uuid()
    .optional()
    .describe('A match of theirs with the caller. Without it or a competition, they must be on a top list.'),
  competitionId: z
    .uuid()
    .optional()
    .describe("One that both have a part in. The operator is shown its name, and its organiser's reasons."),
  messageId: z.uuid().optional().describe('A message of theirs to the caller, which the operator is shown.'),
  reason: reasonSchema,
});

export const reportMadeSchema = z.object({ id: z.uuid() });

export const siteSchema = z
  .object({
    name: z.string().nullable(),
    contact: z.string().nullable().describe('A `mailto:` or web address.'),
    privacyUrl: z.string().nullable(),
    keepMatchesDays: z.int().nullable().describe('After its end, until a match is removed. Null for ever.'),
    hasHostApp: z.boolean().describe('Whether some of its players play from inside another app.'),
    mail: z.literal(true).optional().describe('It sends email.'),
    hostOrigins: z.array(z.string()).describe('The origins that may frame a match, and hear from it.'),
  })
  .meta({ id: 'Site' });

export type NewReport = z.infer<typeof newReportSchema>;
export type Site = z.infer<typeof siteSchema>;
