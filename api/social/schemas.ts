import { z } from 'zod';
import { limit } from '../core/limits.ts';
import { answerPhraseSchema, opponentSchema, questionPhraseSchema } from '../matches/schemas.ts';
import { coinsSchema, seatSchema, seqSchema } from '../matches/sim-schemas.ts';
import { playerSchema } from '../players/schemas.ts';
import { visibleText } from '../players/text.ts';
import { TEXT_OR_PHRASE } from './messages/schemas.ts';

const text = visibleText(limit.textCharacters, limit.textCodeUnits);

export const askSchema = z
  .object({ text: text.optional(), phrase: questionPhraseSchema.optional().describe('In place of `text`.') })
  .refine(...TEXT_OR_PHRASE);
export const answerSchema = z
  .object({
    text: text.nullable().optional().describe('Null declines.'),
    phrase: answerPhraseSchema.optional().describe('In place of `text`.'),
  })
  .refine(...TEXT_OR_PHRASE);

export const newReactionSchema = z.object({
  seq: seqSchema.describe('Of the state after the shot.'),
  emoji: z.enum(['👏', '🔥', '😮', '😂', '😅', '❤️']),
});

export const reactionSchema = newReactionSchema.extend({ seat: seatSchema }).meta({ id: 'Reaction' });
export const reactionsSchema = z.object({ reactions: z.array(reactionSchema) });

export const opponentsSchema = z.object({ opponents: z.array(opponentSchema) });
export const blocksSchema = z.object({ players: z.array(playerSchema) });

export const rematchSchema = z.object({
  coins: coinsSchema.optional().describe('By the teams of the match that has ended. By default, what they had.'),
  breaks: z.boolean().optional().describe('In a match for two: if this makes the offer, the caller breaks.'),
});

export const rematchAdviceSchema = z.object({
  coins: coinsSchema
    .nullable()
    .describe('What would even out a run of wins, by the teams of the match that has ended. Null if there is no run.'),
});

export const localTimesSchema = z.object({
  times: z.array(z.object({ seat: seatSchema, offsetMinutes: z.int().describe('Ahead of UTC, just now.') })),
});

export type NewQuestion = z.infer<typeof askSchema>;
export type NewRematch = z.infer<typeof rematchSchema>;
export type NewAnswer = z.infer<typeof answerSchema>;
export type LocalTime = z.infer<typeof localTimesSchema>['times'][number];
export type Reaction = z.infer<typeof reactionSchema>;
