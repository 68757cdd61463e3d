import { z } from 'zod';
import { awardSchema, competitionSchema, entrantSchema, newCompetitionSchema } from '../competitions/schemas.ts';
import { limit } from '../core/limits.ts';
import { playerSchema } from '../players/schemas.ts';
import { externalIdSchema, metadataSchema, webhookEventSchema } from './schemas.ts';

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

export const competitionEventSchema = z
  .object({
    type: z.templateLiteral([
      'competition.',
      z.enum(['started', 'fixture', 'reminder', 'extended', 'result', 'ended', 'cancelled']),
    ]),
    timestamp: z.iso.datetime(),
    data: webhookEventSchema.shape.data.pick({ title: true, body: true, url: true, metadata: true }).extend({
      competitionId: z.uuid(),
      player: playerSchema.extend({ externalId: z.string().nullable() }).describe('Who to tell.'),
      matchId: z.uuid().nullable(),
      round: z.int().nullable(),
      winner: z.uuid().nullable().describe('Of the fixture, or with none, of the competition.'),
    }),
  })
  .meta({ id: 'CompetitionEvent' });

export type NewHostedCompetition = z.input<typeof newHostedCompetitionSchema>;
export type HostedCompetition = z.infer<typeof hostedCompetitionSchema>;
export type CompetitionEvent = z.infer<typeof competitionEventSchema>;
