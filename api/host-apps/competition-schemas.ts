import { z } from 'zod';
import { awardSchema, competitionSchema, entrantSchema, newCompetitionSchema } from '../competitions/schemas.ts';
import { limit } from '../core/limits.ts';
import { externalIdSchema, metadataSchema } from './schemas.ts';

export const newHostedCompetitionSchema = newCompetitionSchema.omit({ plays: true }).extend({
  players: z.array(externalIdSchema).max(limit.knockOutEntrants).default([]).describe('By seed, the best first.'),
  organiser: externalIdSchema
    .optional()
    .describe('Who may also run it from the app. They play only if they are listed.'),
  metadata: metadataSchema.optional().describe("The host's own. It passes to every match."),
});

export const hostedAwardSchema = awardSchema.extend({ winner: externalIdSchema });

export const hostedCompetitionSchema = competitionSchema
  .extend({ entrants: z.array(entrantSchema.extend({ externalId: z.string().nullable() })) })
  .meta({ id: 'HostedCompetition' });

export type NewHostedCompetition = z.input<typeof newHostedCompetitionSchema>;
export type HostedCompetition = z.infer<typeof hostedCompetitionSchema>;
