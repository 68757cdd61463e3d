// The simulation's types, described for requests and for the OpenAPI document. Each is checked against its type.
import { z } from 'zod';
import {
  type Action,
  COINS_A_COLOUR,
  MAX_ANGLE,
  MAX_PLACEMENT,
  MAX_POWER,
  type Match,
  type MatchRecord,
  type Outcome,
  type Position,
  type Setup,
  TABLE_NAMES,
} from '../../shared-sim/internal.ts';

/** Not `z.literal([...])`, of which the OpenAPI generator describes only the first value. */
export function oneOf<const Values extends (string | number)[]>(
  ...values: Values
): z.ZodType<Values[number], Values[number]> {
  return z.union(
    values.map((value) => z.literal(value)),
    `must be one of ${values.join(', ')}`,
  );
}

/** A set of words that later engines may add to, so the document promises only a string. */
const word = <Word extends string>(examples: string): z.ZodType<Word> =>
  z.string().describe(examples) as unknown as z.ZodType<Word>;

const team = oneOf(0, 1);
const byTeam = z.tuple([z.int(), z.int()]);

export const seqSchema = z.int32().min(0);
export const seatSchema = z.int().min(0).max(3);
export const hashSchema = z.string().max(128);

export const rulesSchema = z
  .enum(['boards', 'casual', 'club', 'classic', 'freestyle', 'icf', 'practice'])
  .meta({ id: 'Rules' });
export const formatSchema = z.enum(['one-board', 'best-of-three', 'to-25', 'three-games']).meta({ id: 'Format' });
export const tableSchema = z.enum(TABLE_NAMES).meta({ id: 'Table' });
const coinCount = z.int().min(1).max(COINS_A_COLOUR);
export const coinsSchema = z
  .tuple([coinCount, coinCount])
  .meta({ id: 'Coins', description: 'By team: seats 0 and 2, then seats 1 and 3.' });
export const seatCountSchema = oneOf(1, 2, 4);
export const levelSchema = z.enum(['easy', 'medium', 'hard', 'master']).meta({ id: 'Level' });

export const shotFields = {
  placement: z
    .int()
    .min(-MAX_PLACEMENT)
    .max(MAX_PLACEMENT)
    .describe("Hundredths of a unit from the baseline's middle, + to the shooter's right."),
  angle: z
    .int()
    .min(-MAX_ANGLE)
    .max(MAX_ANGLE)
    .describe('Thousandths of a degree from straight ahead, + to the right.'),
  power: z.int().min(0).max(MAX_POWER),
};

export const pointFields = { x: z.int32(), y: z.int32() };

const piece = z
  .object({ id: z.int(), ...pointFields })
  .meta({ id: 'Piece', description: 'Id 0 is the queen, 1-9 white, 10-18 black. There are 65536 steps to a unit.' });

const queen = z.discriminatedUnion('state', [
  z.object({ state: z.literal('open') }),
  z.object({ state: z.enum(['pending', 'covered']), team }),
]);

export const positionSchema: z.ZodType<Position, Position> = z
  .object({ pieces: z.array(piece).max(64), turn: z.int(), queen, dues: byTeam.optional(), points: byTeam.optional() })
  .meta({ id: 'Position', description: 'Where the first board starts. Missing pieces are in the pockets.' });

export const setupSchema = z.object({
  rules: rulesSchema,
  seed: z.uint32(),
  format: formatSchema,
  seats: seatCountSchema,
  engine: z.int(),
  table: tableSchema.optional(),
  coins: coinsSchema.optional(),
  position: positionSchema.optional(),
});

const partialSetup: z.ZodType<Setup, Setup> = setupSchema.partial({ format: true, seats: true, engine: true });

export const stateSchema: z.ZodType<Match> = z
  .object({
    setup: setupSchema,
    seq: seqSchema,
    pieces: z.array(piece),
    turn: seatSchema,
    expects: z.enum(['shot', 'place']),
    white: team,
    queen,
    dues: byTeam,
    points: byTeam,
    boards: byTeam,
    games: byTeam,
    result: z
      .object({
        winner: team.nullable(),
        reason: word<NonNullable<Match['result']>['reason']>('Such as boards, points, resigned, time or left.'),
      })
      .nullable(),
    boardNumber: z.int(),
    breaker: seatSchema,
    broken: z.boolean(),
    breakTries: z.int(),
    opened: z.tuple([z.boolean(), z.boolean()]),
    held: z.tuple([z.array(z.int()), z.array(z.int())]),
    placing: z.object({ coins: z.array(z.int()), shooter: seatSchema, resumes: seatSchema }).nullable(),
  })
  .meta({ id: 'State', description: 'A `Match` of `carrom-anytime/sim`.' });

export const outcomeSchema: z.ZodType<Outcome> = z
  .object({
    pocketed: z.array(z.int()),
    returned: z.array(piece),
    ticks: z.int(),
    foul: word<NonNullable<Outcome['foul']>>('Such as striker.').nullable(),
    board: z.object({ winner: team.nullable(), points: z.int() }).nullable(),
    verdict: word<Outcome['verdict']>('The main thing that happened, such as pocketed, missed or queen_covered.'),
    own: z.int(),
    their: z.int(),
    queen: z.enum(['pending', 'covered', 'returned']).nullable(),
    penalty: z.enum(['coin', 'due']).nullable(),
    duesPaid: byTeam,
    lastCoins: z.array(z.int()),
    shootsAgain: z.boolean(),
    escaped: z.array(z.int()).optional().describe('The pieces that came out of a pocket, if any did.'),
  })
  .meta({ id: 'Outcome' });

const anyAction = z.object({ seat: seatSchema, hash: hashSchema.optional() });

export const actionSchema: z.ZodType<Action & { hash?: string }, Action & { hash?: string }> = z
  .discriminatedUnion('type', [
    anyAction.extend({ type: z.literal('shot'), ...shotFields }),
    anyAction.extend({ type: z.literal('place'), ...pointFields }),
    anyAction.extend({ type: z.literal('pass') }),
    anyAction.extend({ type: z.literal('forfeit'), reason: z.enum(['resigned', 'time', 'left']) }),
  ])
  .meta({ id: 'Action', description: 'In a record, with the hash of the state after it.' });

export const recordSchema: z.ZodType<MatchRecord, MatchRecord> = z
  .object({
    version: z.literal(1),
    setup: partialSetup,
    actions: z.array(actionSchema),
    meta: z.looseObject({}).optional().describe('Names and dates; never hashed.') as z.ZodOptional<
      z.ZodType<object, object>
    >,
  })
  .meta({ id: 'MatchRecord' });
