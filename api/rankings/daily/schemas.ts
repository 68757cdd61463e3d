import { z } from 'zod';
import { limit } from '../../core/limits.ts';
import { actionSchema, setupSchema } from '../../matches/sim-schemas.ts';
import { playerSchema } from '../../players/schemas.ts';

const score = z.int().describe('Shots taken, plus one for each time that the striker dropped.');

export const dailyBoardSchema = z
  .object({ date: z.iso.date(), setup: setupSchema.describe('A `practice` setup with a position.'), par: z.int() })
  .meta({ id: 'DailyBoard' });

export const attemptSchema = z.object({ actions: z.array(actionSchema).max(limit.dailyActions) });

export const scoredSchema = z.object({
  score,
  counted: z
    .boolean()
    .describe("Whether this is the player's first attempt, or a repeat of it. Any other is practice."),
});

const played = { score, actions: z.array(actionSchema) };

export const dailyResultsSchema = z
  .object({
    scores: z.array(z.object({ score, players: z.int() })).describe('How everyone did, the best score first.'),
    mine: z
      .object({ ...played, streak: z.int().describe('Days in a row up to this one, each sent in time.') })
      .nullable()
      .describe("The caller's first attempt."),
    friends: z
      .array(z.object({ player: playerSchema, ...played }))
      .describe('Those whom the caller has played with, the best first. Empty until the caller has a score.'),
  })
  .meta({ id: 'DailyResults' });

export type Scored = z.infer<typeof scoredSchema>;
export type DailyResults = z.infer<typeof dailyResultsSchema>;
