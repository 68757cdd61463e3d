import { z } from 'zod';
import {
  awardSchema,
  competitionChangeSchema,
  competitionSchema,
  entrantSchema,
  memberSchema,
  newCompetitionSchema,
} from '../competitions/schemas.ts';
import { limit } from '../core/limits.ts';
import { externalIdSchema, metadataSchema } from './schemas.ts';

const pair = z.array(externalIdSchema).length(2);
const externalId = z.string().nullable();

export const newHostedCompetitionSchema = newCompetitionSchema.omit({ plays: true }).extend({
  players: z
    .array(z.union([externalIdSchema, pair]))
    .max(2 * limit.knockOutEntrants)
    .default([])
    .describe('By seed, the best first. In doubles each is a pair, or a player who is to be given a partner.'),
  organiser: externalIdSchema
    .optional()
    .describe('Who may also run it from the app. They play only if they are listed.'),
  metadata: metadataSchema.optional().describe("The host's own. It passes to every match."),
});

export const hostedAwardSchema = awardSchema.extend({ winner: externalIdSchema });

export const hostedEntrySchema = z
  .object({
    partner: externalIdSchema,
    late: z.boolean().describe('Lets them in after the start, if the first round has room.'),
  })
  .partial();

export const hostedPairSchema = z.object({
  players: pair.optional().describe('Left out, all who have no partner are paired at random.'),
});

export const hostedSubstituteSchema = z.object({ player: externalIdSchema });

export const hostedChangeSchema = competitionChangeSchema.omit({ organiser: true });

export const hostedCompetitionSchema = competitionSchema
  .extend({
    entrants: z.array(
      entrantSchema.extend({
        externalId: externalId.describe("Its first player's."),
        players: z.array(memberSchema.extend({ externalId })),
      }),
    ),
  })
  .meta({ id: 'HostedCompetition' });

export type NewHostedCompetition = z.input<typeof newHostedCompetitionSchema>;
export type HostedEntry = z.infer<typeof hostedEntrySchema>;
export type HostedCompetition = z.infer<typeof hostedCompetitionSchema>;
