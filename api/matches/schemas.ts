import { z } from 'zod';
import { CAUSES, WHY_UNCOUNTED } from '../../common/ending.ts';
import { ANSWER_PHRASES, namesOf, QUESTION_PHRASES } from '../../common/phrases.ts';
import { limit } from '../core/limits.ts';
import { playerSchema } from '../players/schemas.ts';
import {
  actionSchema,
  coinsSchema,
  formatSchema,
  hashSchema,
  oneOf,
  outcomeSchema,
  pointFields,
  positionSchema,
  rulesSchema,
  seatCountSchema,
  seatSchema,
  seqSchema,
  shotFields,
  stateSchema,
  tableSchema,
} from './sim-schemas.ts';

const pace = z.enum(['anytime', 'live']).meta({ id: 'Pace' });
const status = z.enum(['open', 'playing', 'over', 'cancelled']).meta({ id: 'Status' });
const guide = z.enum(['off', 'short', 'full']).describe('The longest aim guide allowed, for both sides alike.');
const turnDays = oneOf(1, 3, 7, 14).nullable().describe('Time per turn at `anytime` pace; null for no limit.');
const autoPlace = z.boolean().describe('Whether the server places `icf` dues. By default it does at `anytime` pace.');

export const matchOptionsSchema = z.object({
  rules: rulesSchema.default('boards'),
  format: formatSchema.optional(),
  seats: seatCountSchema.optional(),
  table: tableSchema.optional(),
  coins: coinsSchema.optional(),
  engine: z.int().min(1).optional().describe('By default the newest.'),
  position: positionSchema.optional(),
  pace: pace.default('anytime'),
  turnDays: turnDays.default(null),
  guide: guide.default('full'),
  autoPlace: autoPlace.optional(),
});

const seatLink = z
  .boolean()
  .optional()
  .describe(
    "Whether the opponent's turn link may seat the caller. It counts for nothing if the guest comes by the short code.",
  );

export const acceptanceSchema = z.object({ seatLink });

export const newMatchSchema = matchOptionsSchema.extend({
  seat: oneOf(0, 1, 'toss').default(0).describe("The caller's. Seat 0 breaks."),
  opponent: z.uuid().optional().describe('Challenges a past opponent, in place of an invite code.'),
  seatLink,
});

export const idempotencyHeaders = z.object({
  'idempotency-key': z
    .string()
    .min(1)
    .max(limit.keyCharacters)
    .optional()
    .describe('A repeat with the same key and body gets the same answer, and makes nothing more.'),
});

const seatedPlayer = playerSchema.extend({
  pending: z.literal(true).optional().describe('Challenged, and has not yet accepted.'),
  unconfirmed: z
    .literal(true)
    .optional()
    .describe('Came by the short code, and has only set phrases until the host shoots, writes or agrees.'),
  deleted: z.literal(true).optional(),
});

export const questionPhraseSchema = z.enum(namesOf(QUESTION_PHRASES)).meta({ id: 'QuestionPhrase' });
export const answerPhraseSchema = z.enum(namesOf(ANSWER_PHRASES)).meta({ id: 'AnswerPhrase' });
const wordsDeleted = z.literal(true).optional().describe('By its writer or the operator. Its words are gone.');

const questionSchema = z
  .object({
    seat: seatSchema,
    text: z.string().describe("As written, or a set phrase in the language of the reader's `locale`."),
    phrase: questionPhraseSchema.optional(),
    deleted: wordsDeleted,
    answer: z
      .object({
        seat: seatSchema,
        text: z.string().nullable().describe('Null if declined.'),
        phrase: answerPhraseSchema.optional(),
        deleted: wordsDeleted,
      })
      .nullable(),
  })
  .meta({ id: 'Question', description: "The winner's one question to the loser." });

export const offerKindSchema = z.enum(['stop-clock', 'call-off']).meta({ id: 'OfferKind' });

const cancelReason = z
  .enum(['withdrawn', 'declined', 'expired', 'no-show', 'left', 'agreed', 'stopped', 'voided'])
  .meta({ id: 'CancelReason' });

const cancellationSchema = z.object({ reason: cancelReason, by: seatSchema.nullable() });

const endingSchema = z
  .object({
    winner: oneOf(0, 1).nullable().describe("The team. A competition's decision comes before `state.result`."),
    cause: z.enum(CAUSES).describe('More may be added.'),
    by: z.array(seatSchema).describe('Whom the cause is about: who resigned, say, or was awarded the fixture.'),
    uncounted: z.enum(WHY_UNCOUNTED).nullable().describe("Why a win is in nobody's record."),
  })
  .meta({ id: 'Ending', description: 'Who won a match, and why.' });

export const unreadItemSchema = z
  .object({
    type: z.enum([
      'awaited',
      'stop-clock',
      'call-off',
      'stop-clock-declined',
      'call-off-declined',
      'nudged',
      'time-given',
      'missed-call',
      'ended',
      'cancelled',
      'asked',
      'answered',
      'message',
    ]),
    by: seatSchema.nullable(),
    at: z.iso.datetime().optional().describe('When it last happened, if that was kept.'),
  })
  .meta({ id: 'Note', description: 'Something that has happened to a player. Ignore types that you do not know.' });

const leavingSchema = z
  .enum(['cancels', 'uncounted', 'counts'])
  .meta({ id: 'Leaving', description: 'A match that is left is cancelled, or lost in a way that counts or does not.' });

export const watchViewSchema = z
  .object({
    players: z.array(seatedPlayer.nullable()).describe('By seat; null for a free one.'),
    pace,
    status,
    rev: z.int().describe('Rises with every change to the view, so that a late answer can be dropped.'),
    state: stateSchema,
    hash: hashSchema,
    turnDays,
    guide,
    autoPlace,
    deadline: z.iso
      .datetime()
      .nullable()
      .describe("When the turn's time runs out, by the server's clock. At `anytime` pace, never after `finishBy`."),
    shotClockSeconds: z.int().nullable().describe('At `live` pace.'),
    createdAt: z.iso.datetime(),
    endedAt: z.iso.datetime().nullable(),
    ending: endingSchema.nullable().describe('Null until it is over or cancelled.'),
    voided: z
      .literal(true)
      .optional()
      .describe(
        'Struck out: by the operator, the host app, an organiser who brings an entrant back, or a player who denies a use of their seat. No result in it counts.',
      ),
  })
  .meta({ id: 'WatchView' });

export const viewSchema = z
  .object({
    id: z.uuid(),
    code: z.string().nullable().describe('The six-character invite, while a seat is free.'),
    inviteToken: z
      .string()
      .nullable()
      .describe(
        'Its long form, for links: `/join/TOKEN`. It cannot be guessed. An `unconfirmed` guest is not given it.',
      ),
    seat: seatSchema.describe("The caller's."),
    ...watchViewSchema.shape,
    host: seatSchema,
    waiting: z.boolean().describe('Whether the match is waiting on the caller.'),
    actedSeq: seqSchema.describe("The seq after the caller's last action. They may have missed what follows."),
    expiresAt: z.iso.datetime().nullable().describe('When the match is cancelled if it has not started.'),
    rated: z.boolean().describe('A quick match.'),
    nudged: z.boolean().describe('Whether there has been a nudge this turn.'),
    timeouts: z.array(z.int()).describe('By seat: shot clocks run out in a row.'),
    wantsAnytime: z.array(seatSchema).describe('The seats that would carry a live match on as `anytime`.'),
    wantsOff: z.array(seatSchema).describe('The seats that would call the match off.'),
    leaving: leavingSchema.nullable().describe('What leaving would do now. Null once the match has ended.'),
    claimableAt: z.iso.datetime().nullable().describe('With no time limit: when the waiting side may end the match.'),
    finishBy: z.iso.datetime().optional().describe("For a competition's fixture in play: its round's date."),
    away: z.array(z.object({ seat: seatSchema, until: z.iso.datetime() })),
    suspended: z.array(seatSchema).optional().describe('Until the match ends: any seats whose players are suspended.'),
    reachable: z.array(seatSchema).describe('The seats that a notification would tell of their turn.'),
    nudgeable: z.array(seatSchema).describe('The seats that a notification would tell of a nudge.'),
    counted: z.boolean().describe("Whether its result is in the players' records."),
    cancellation: cancellationSchema.nullable().describe('Null too if the reason was not kept.'),
    notes: z.array(unreadItemSchema).describe('What the caller has yet to see or deal with, oldest first.'),
    cleared: z.boolean().describe("From the caller's Home."),
    rematchId: z.uuid().nullable(),
    watchToken: z.string().nullable().describe('Anyone who has it may watch, at `/watch/TOKEN`.'),
    question: questionSchema.nullable(),
    metadata: z.looseObject({}).optional().describe('What the host app attached.'),
  })
  .meta({ id: 'View' });

export const listQuerySchema = z.object({
  cursor: z.string().max(200).optional().describe("An earlier page's `next`."),
  limit: z.coerce.number().int().min(1).max(limit.pageSize).default(20),
  order: z
    .enum(['home', 'home-with-cleared'])
    .default('home')
    .describe('`home` leaves out the matches that the caller has cleared.'),
});

const listedSchema = viewSchema.extend({
  waitingSince: z.iso
    .datetime()
    .nullable()
    .describe('When the turn last passed, or a seat was last taken. Null once the match has ended.'),
  competition: z.object({ id: z.uuid(), name: z.string() }).optional().describe('For a fixture.'),
});

export const listSchema = z.object({
  matches: z.array(listedSchema),
  next: z.string().nullable(),
  anyCleared: z.boolean().optional().describe('On the last page: whether any match is cleared.'),
});

export const currentMatchId = z
  .uuid()
  .nullable()
  .describe('For a caller who has a seat: this match while it lasts, and then the one that its players now have.');

export const inviteSchema = z
  .object({
    host: z.string().describe("The host's name. Empty once the invite has been used up or cancelled."),
    rules: rulesSchema,
    format: formatSchema,
    seats: seatCountSchema,
    table: tableSchema.optional(),
    coins: coinsSchema.optional(),
    position: positionSchema.optional().describe('A set board to start from. It is not shown once play has begun.'),
    hostSeat: seatSchema,
    pace,
    turnDays,
    status,
    cancelReason: cancelReason.optional(),
    freeSeats: z.int(),
    matchId: z.uuid().nullable().describe('Only for a caller who already has a seat.'),
    currentMatchId,
  })
  .meta({ id: 'Invite' });

export const opponentSchema = z
  .object({
    player: playerSchema,
    wins: z.int().describe("The caller's, against this player."),
    losses: z.int(),
    blocked: z.boolean().describe('By the caller.'),
    friend: z.boolean().describe('Whether they have ended a singles match that was no quick match or fixture.'),
  })
  .meta({ id: 'Opponent' });

const aimedAt = {
  seq: seqSchema.describe('Of the state aimed at.'),
  hash: hashSchema.optional().describe('Of the state aimed at.'),
};

export const shotRequestSchema = z.object({ ...aimedAt, ...shotFields });
export const placeRequestSchema = z.object({ ...aimedAt, ...pointFields });
export const passRequestSchema = z.object(aimedAt);

export const storedSchema = z
  .object({ seq: seqSchema, hash: hashSchema })
  .meta({ id: 'Stored', description: 'The state after an action.' });

export const playedSchema = z
  .object({
    ...storedSchema.shape,
    outcome: outcomeSchema,
    state: stateSchema,
    following: z
      .array(z.object({ ...storedSchema.shape, action: actionSchema }))
      .describe('The dues that the server then placed automatically. The fields above describe the state before them.'),
    next: z
      .object({ ...storedSchema.shape, state: stateSchema })
      .optional()
      .describe('After those dues, if there were any. Aim the next move at this, and without it at the fields above.'),
  })
  .meta({ id: 'Played' });

export const resignationSchema = z.object({
  reason: z.enum(['resigned', 'left']).default('resigned'),
  outcome: leavingSchema.optional().describe('What the player agreed to. If it would now do otherwise, it is refused.'),
});

export const offerStepSchema = z.object({
  kind: offerKindSchema,
  step: z.enum(['offer', 'withdraw', 'accept', 'decline']),
});

export const seenSchema = z.object({ types: z.array(unreadItemSchema.shape.type).max(32) });
export const clearedSchema = z.object({ cleared: z.boolean() });

export const removalSchema = z.object({ player: z.uuid() });

export const seatingSchema = z.object({
  players: z.array(z.uuid()).length(4).optional().describe('Their ids by seat. Seats 0 and 2 play 1 and 3.'),
});

export const recordQuerySchema = z.object({
  after: z.coerce.number().pipe(seqSchema).default(0).describe('Leaves out the first N actions.'),
});

export type MatchOptions = z.output<typeof matchOptionsSchema>;
export type NewMatch = z.input<typeof newMatchSchema>;
export type View = z.infer<typeof viewSchema>;
export type WatchView = z.infer<typeof watchViewSchema>;
export type ListedView = z.infer<typeof listedSchema>;
export type MatchPage = z.infer<typeof listSchema>;
export type Invite = z.infer<typeof inviteSchema>;
export type Stored = z.infer<typeof storedSchema>;
export type Played = z.infer<typeof playedSchema>;
export type Question = z.infer<typeof questionSchema>;
export type UnreadItem = z.infer<typeof unreadItemSchema>;
export type OfferKind = z.infer<typeof offerKindSchema>;
export type OfferStep = z.infer<typeof offerStepSchema>['step'];
export type Leaving = z.infer<typeof leavingSchema>;
export type Cancellation = z.infer<typeof cancellationSchema>;
export type ListQuery = z.output<typeof listQuerySchema>;
export type Opponent = z.infer<typeof opponentSchema>;
