import { z } from 'zod';
import { GREAT_KINDS } from '../../../shared-sim/internal.ts';
import { listQuerySchema, opponentSchema, viewSchema } from '../../matches/schemas.ts';

const bestShots = z.array(
  z
    .object({
      matchId: z.uuid(),
      seq: z.int().describe('Of the state after it.'),
      kind: z.enum(GREAT_KINDS),
      endedAt: z.iso.datetime().describe("Its match's end."),
    })
    .meta({ id: 'BestShot' }),
);

export const pairSchema = z
  .object({
    ...opponentSchema.shape,
    form: z.array(z.enum(['won', 'lost'])).describe("The caller's latest results in that score, the oldest first."),
    daysInARow: z.int().describe('On which both have shot in their matches, each by their own time zone.'),
    bestShots: z.object({ own: bestShots, theirs: bestShots }).describe('The best first, from matches that are over.'),
    current: z.array(viewSchema).describe('Their unfinished matches, first those waiting on the caller.'),
    complete: z.boolean().describe('False while ended matches have yet to be looked through for days and shots.'),
  })
  .meta({ id: 'Pair' });

export const pairQuerySchema = listQuerySchema.pick({ cursor: true, limit: true }).extend({
  only: z.enum(['asked']).optional().describe("Only those with a winner's question."),
});

export const pairMatchesSchema = z.object({ matches: z.array(viewSchema), next: z.string().nullable() });

export type Pair = z.infer<typeof pairSchema>;
export type BestShot = z.infer<typeof bestShots>[number];
export type PairQuery = z.output<typeof pairQuerySchema>;
export type PairMatches = z.infer<typeof pairMatchesSchema>;
