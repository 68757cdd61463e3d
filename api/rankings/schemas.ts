import { z } from 'zod';
import { COMPUTER } from '../../shared-sim/internal.ts';
import { levelSchema, recordSchema } from '../matches/sim-schemas.ts';

const row = z.object({ id: z.uuid().optional(), name: z.string(), you: z.boolean() });

export const topQuerySchema = z.object({
  include: z.enum(['ids']).optional().describe("Adds each player's id, which a report needs."),
});

export const topPlayersSchema = z
  .object({
    rating: z.array(row.extend({ rating: z.int(), matches: z.int() })),
    computer: z.record(levelSchema, z.array(row.extend({ wins: z.int() }))),
  })
  .meta({ id: 'TopPlayers' });

export const computerWinSchema = z.object({
  level: levelSchema,
  computer: z.int().min(1).max(COMPUTER).optional().describe('The version that was played. 1 if left out.'),
  record: recordSchema.describe('Two seats from a fresh rack: the player at seat 0 and the computer at seat 1.'),
});

export const matchRatingSchema = z.object({
  move: z.object({ score: z.int().describe('After the match.'), change: z.int() }).nullable(),
});

export const countedSchema = z.object({ counted: z.boolean().describe('False if this match was counted before.') });

export type TopPlayers = z.infer<typeof topPlayersSchema>;
export type ComputerWin = z.infer<typeof computerWinSchema>;
