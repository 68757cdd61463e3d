import { z } from 'zod';
import { viewSchema } from '../matches/schemas.ts';
import { actionSchema, hashSchema, seatSchema, seqSchema, shotFields } from '../matches/sim-schemas.ts';
import { messageSchema } from '../social/messages/schemas.ts';
import { reactionSchema } from '../social/schemas.ts';

const message = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

const now = z.int().describe("The server's clock, in milliseconds since 1970.");
const present = z.array(seatSchema).describe('The seats that have the match open.');
const aim = {
  seq: seqSchema.describe('Of the state aimed at.'),
  placement: shotFields.placement,
  pull: z.object({ angle: shotFields.angle, power: shotFields.power }).nullable().describe('Null while only placing.'),
};
const signalData = z.looseObject({}).describe('Passed on unread, to set up a call.');

export const serverMessageSchema = z
  .discriminatedUnion('type', [
    message('sync', { seq: seqSchema, rev: z.int(), now }),
    message('action', {
      seq: seqSchema,
      action: actionSchema,
      hash: hashSchema,
      rev: z.int(),
      deadline: viewSchema.shape.deadline,
      claimableAt: viewSchema.shape.claimableAt.optional(),
    }),
    message('changed', { rev: z.int() }),
    message('competition', {}).describe("On a competition's socket, first and after each change: fetch it."),
    message('heartbeat', {
      now,
      intervalMs: z.int(),
      stalled: z.literal(true).optional().describe('The node cannot reach its database.'),
    }),
    message('presence', {
      present,
      polling: z
        .array(seatSchema)
        .optional()
        .describe('Any of those that have no socket, so that no signal reaches them.'),
    }),
    message('aim', { seat: seatSchema, ...aim }),
    message('reaction', reactionSchema.shape),
    message('message', messageSchema.shape),
    message('message-deleted', { id: messageSchema.shape.id }),
    message('signal', { from: seatSchema, data: signalData }),
  ])
  .meta({ id: 'ServerMessage', description: 'What the socket sends. Ignore types that you do not know.' });

export const clientMessageSchema = z
  .discriminatedUnion('type', [
    message('aim', aim),
    message('visibility', { visible: z.boolean() }),
    message('signal', { to: seatSchema, data: signalData }),
    message('ping', {}).describe('Asks for a heartbeat now.'),
  ])
  .meta({ id: 'ClientMessage', description: 'What a player may send to the socket. Shots always go by POST.' });

export const socketQuerySchema = z.object({
  match: z.string().optional().describe('A match in which the caller has a seat.'),
  ticket: z.string().optional().describe('Stands for the caller where no cookie or header can.'),
  watch: z.string().optional().describe('A watch token, in place of the other two.'),
  competition: z.string().optional().describe('In place of `match`: one that the caller organises or has entered.'),
  follow: z.string().optional().describe("A competition's follow token, in place of all those."),
  hidden: z
    .literal('true')
    .optional()
    .describe('The page is out of view, so the player does not count as present yet.'),
});

export const pollRequestSchema = z.object({ visible: z.boolean().default(true) });
export const pollSchema = z.object({ seq: seqSchema, rev: z.int(), present });

export const searchSchema = z.object({ match: viewSchema.nullable().describe('Null while nobody has been found.') });

export const iceServersSchema = z.object({
  iceServers: z.array(
    z.object({ urls: z.array(z.string()), username: z.string().optional(), credential: z.string().optional() }),
  ),
});

export type ServerMessage = z.infer<typeof serverMessageSchema>;
export type ClientMessage = z.infer<typeof clientMessageSchema>;
export type Poll = z.infer<typeof pollSchema>;
export type IceServers = z.infer<typeof iceServersSchema>;
