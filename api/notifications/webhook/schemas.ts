import { z } from 'zod';
import { addressFields } from '../../matches/links/addresses.ts';
import { viewSchema } from '../../matches/schemas.ts';
import { oneOf, seatSchema, seqSchema } from '../../matches/sim-schemas.ts';
import { playerSchema } from '../../players/schemas.ts';
import { messageSchema } from '../../social/messages/schemas.ts';
import { COMPETITION_KINDS } from '../kinds/competition.ts';
import { MATCH_KINDS } from '../kinds/match.ts';

const namesOf = <Name extends string>(kinds: Record<Name, unknown>): Name[] => Object.keys(kinds) as Name[];

const reader = playerSchema.extend({ externalId: z.string().nullable() });
const WHO_TO_TELL = 'Who to tell. One who has been deleted since has no `externalId`.';

export const webhookEventSchema = z
  .object({
    type: z.enum([...namesOf(MATCH_KINDS), 'test']),
    timestamp: z.iso.datetime(),
    data: z.object({
      matchId: z.uuid(),
      seq: seqSchema.describe('Events may arrive out of order: a higher seq is newer.'),
      player: reader.extend({ seat: seatSchema }).describe(WHO_TO_TELL),
      result: z.object({ winner: oneOf(0, 1).nullable(), reason: z.string() }).nullable(),
      title: z.string(),
      body: z.string(),
      message: messageSchema
        .pick({ id: true, player: true, text: true, phrase: true })
        .optional()
        .describe('In `match.message`.'),
      ...addressFields,
      metadata: viewSchema.shape.metadata,
    }),
  })
  .meta({ id: 'WebhookEvent' });

export const competitionEventSchema = z
  .object({
    type: z.enum(namesOf(COMPETITION_KINDS)),
    timestamp: z.iso.datetime(),
    data: webhookEventSchema.shape.data.pick({ title: true, body: true, metadata: true }).extend({
      url: z.string().describe("Its match's `MATCH_URL`, or else our own page."),
      competitionId: z.uuid(),
      entrantId: z.uuid().optional().describe("The player's entrant, to compare with `winner`."),
      player: reader.describe(WHO_TO_TELL),
      matchId: z.uuid().nullable(),
      round: z.int().nullable(),
      winner: z.uuid().nullable().describe('Of the fixture, or with none, of the competition.'),
    }),
  })
  .meta({ id: 'CompetitionEvent' });

export type WebhookEvent = z.infer<typeof webhookEventSchema>;
export type CompetitionEvent = z.infer<typeof competitionEventSchema>;
