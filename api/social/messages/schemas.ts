import { z } from 'zod';
import { MESSAGE_PHRASES, namesOf } from '../../../common/phrases.ts';
import { limit } from '../../core/limits.ts';
import { seatSchema, seqSchema } from '../../matches/sim-schemas.ts';
import { playerSchema } from '../../players/schemas.ts';
import { visibleText } from '../../players/text.ts';

const phraseSchema = z.enum(namesOf(MESSAGE_PHRASES)).meta({ id: 'Phrase' });

export const TEXT_OR_PHRASE: [
  (words: { text?: unknown; phrase?: unknown }) => boolean,
  { path: string[]; error: string },
] = [
  ({ text, phrase }) => (text === undefined) !== (phrase === undefined),
  { path: ['text'], error: 'must be given, or else a phrase, but not both' },
];

export const newMessageSchema = z
  .object({
    text: visibleText(limit.textCharacters, limit.textCodeUnits).optional(),
    phrase: phraseSchema.optional().describe('In place of `text`.'),
    seq: seqSchema.optional().describe("Of the state that it was written at. By default, and at most, the match's."),
  })
  .refine(...TEXT_OR_PHRASE);

export const messageSchema = z
  .object({
    id: z.uuid(),
    matchId: z.uuid().describe('Where it was said. A match and its rematches share one conversation.'),
    seq: seqSchema.describe('Of the state in that match at which it was said.'),
    player: playerSchema,
    seat: seatSchema.nullable().describe("The writer's seat now, in the match asked about. Null if they have left it."),
    text: z.string().describe("As written, or a set phrase in the language of the reader's `locale`."),
    phrase: phraseSchema.nullable(),
    unread: z.boolean().describe('By the caller.'),
    createdAt: z.iso.datetime().describe('No two in a conversation have the same.'),
  })
  .meta({ id: 'Message' });

export const messagesQuerySchema = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,13}$/, "must be an earlier page's next")
    .optional()
    .describe("An earlier page's `next`."),
  limit: z.coerce.number().int().min(1).max(limit.pageSize).default(limit.pageSize),
  order: z.enum(['oldest', 'newest']).default('oldest').describe('Which come first.'),
});

export const termsSchema = z
  .object({
    allows: z.enum(['text', 'phrases', 'nothing']).describe('What may be sent here.'),
    strangers: z
      .object({ youAgree: z.boolean(), theyAgree: z.boolean() })
      .nullable()
      .describe('For two strangers: who has agreed to more than set phrases.'),
  })
  .meta({ id: 'TalkTerms' });

export const messagesSchema = z.object({
  messages: z.array(messageSchema),
  next: z.string().nullable(),
  deleted: z.array(z.uuid()).describe('The messages that were deleted most recently. Drop any copy of them.'),
  ...termsSchema.shape,
});

export const readSchema = z.object({ upTo: z.uuid().describe('The newest message that the caller has read.') });
export const consentSchema = z.object({ agree: z.boolean() });

export type NewMessage = z.input<typeof newMessageSchema>;
export type Message = z.infer<typeof messageSchema>;
export type MessagesQuery = z.output<typeof messagesQuerySchema>;
export type MessagePage = z.infer<typeof messagesSchema>;
export type Terms = z.infer<typeof termsSchema>;
