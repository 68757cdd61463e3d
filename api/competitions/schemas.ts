import { z } from 'zod';
import { COINS_A_COLOUR } from '../../shared-sim/internal.ts';
import { limit } from '../core/limits.ts';
import { listQuerySchema, matchOptionsSchema, viewSchema } from '../matches/schemas.ts';
import { playerSchema } from '../players/schemas.ts';
import { visibleText } from '../players/text.ts';
import { KINDS, STATUSES, WAYS_TO_DECIDE } from './competition.ts';

const kind = z.enum(KINDS).meta({ id: 'CompetitionKind' });
const status = z.enum(STATUSES).meta({ id: 'CompetitionStatus' });
const playerOrNull = z.union([playerSchema, z.null()]);
const time = z.iso.datetime();
const bySeat = <Each extends z.ZodType>(each: Each): z.ZodArray<Each> => z.array(each).length(2);

export const competitionNameSchema = visibleText(limit.competitionNameCharacters, limit.textCodeUnits);

export const newCompetitionSchema = z.object({
  name: competitionNameSchema,
  kind,
  match: matchOptionsSchema.prefault({}).describe('For two players, with equal coins.'),
  roundDays: z.int().min(1).max(limit.roundDays).default(7).describe('The days for each round.'),
  plays: z.boolean().default(true).describe('Whether the organiser is an entrant.'),
});

export const competitionChangeSchema = z
  .object({ name: competitionNameSchema, organiser: z.uuid().describe('An entrant, who takes it over.') })
  .partial();

export const placingSchema = z
  .object({
    seed: z.int().min(1).max(limit.knockOutEntrants).describe('1 is the best. The others make room.'),
    coins: z.int().min(1).max(COINS_A_COLOUR).nullable().describe("A handicap: their coins. Null for the game's."),
  })
  .partial();

export const extensionSchema = z.object({
  finishBy: z.iso
    .datetime({ offset: true, error: 'must be a time such as 2026-01-31T18:00:00Z' })
    .describe('Later than it was. The rounds after it move by as much.'),
});

export const awardSchema = z.object({
  winner: z.uuid(),
  reason: visibleText(limit.textCharacters, limit.textCodeUnits).describe('Everyone who can see the page can read it.'),
});

export const pageQuerySchema = listQuerySchema.pick({ cursor: true, limit: true });

export const resultsQuerySchema = z.object({ of: z.enum(['fixtures', 'standings']).default('fixtures') });

export const entrantSchema = playerSchema.extend({
  label: z.string().describe('What to show: the name, numbered if another entrant has it too.'),
  coins: z.int().optional().describe('Their handicap.'),
  withdrawn: z.literal(true).optional(),
  deleted: z.literal(true).optional(),
});

const followedFixtureSchema = z.object({
  number: z.int(),
  round: z.int().describe('From 1.'),
  slot: z
    .int()
    .describe('From 0. In a knock-out, the winners of slots 2n and 2n + 1 meet in slot n of the next round.'),
  players: bySeat(z.uuid().nullable()).describe('The first breaks. Null until an earlier fixture has a winner.'),
  status: z.enum(['waiting', 'playing', 'settled']),
  winner: z.uuid().nullable(),
  decidedBy: z.enum(WAYS_TO_DECIDE).nullable().describe('`played` with no winner is a draw.'),
  score: bySeat(z.int()).describe('Boards or games, where it takes two to win; otherwise 1 and 0.'),
  reason: z.string().nullable().describe("The organiser's, for an award."),
  watchable: z.boolean(),
  final: z.boolean().describe('Whether it is too late to award it, or to void its match.'),
  waitedSeconds: bySeat(z.int()).describe('For how long each has kept the other waiting, up to `waitingSince`.'),
  waitingOn: z.array(z.uuid()).describe('Who must act, while it is in play.'),
  waitingSince: time.nullable(),
});

export const fixtureSchema = followedFixtureSchema.extend({ matchId: z.uuid().nullable() }).meta({ id: 'Fixture' });

const standingSchema = z
  .object({
    playerId: z.uuid(),
    place: z.int().describe('From 1. In a knock-out, those who went out in one round share it.'),
    played: z.int().describe('Fixtures settled, however it was.'),
    won: z.int(),
    drawn: z.int(),
    lost: z.int(),
    points: z.int(),
    difference: z.int().describe('Their scores less those against them.'),
    waitedSeconds: z.int(),
  })
  .meta({ id: 'Standing' });

const terms = {
  name: z.string(),
  kind,
  status,
  match: matchOptionsSchema,
  roundDays: z.int(),
  mostEntrants: z.int(),
};

export const followedSchema = z
  .object({
    ...terms,
    organiser: playerOrNull,
    entrants: z.array(entrantSchema).describe('By seed, the best first.'),
    winner: z.uuid().nullable(),
    rounds: z.array(z.object({ round: z.int(), finishBy: time })),
    fixtures: z.array(followedFixtureSchema).describe('All of them, from the start. A bye is no fixture.'),
    standings: z.array(standingSchema).describe('The best first.'),
    createdAt: time,
    expiresAt: time.nullable().describe('When it is cancelled if it has not started.'),
    endedAt: time.nullable(),
  })
  .meta({ id: 'FollowedCompetition' });

export const competitionSchema = z
  .object({
    id: z.uuid(),
    code: z.string().describe('Eight characters. Anyone who has it may enter, at `/join/CODE`, until the start.'),
    inviteToken: z.string().describe('Its long form, for links. It cannot be guessed.'),
    ...followedSchema.shape,
    fixtures: z.array(fixtureSchema).describe('All of them, from the start. A bye is no fixture.'),
    followToken: z.string().nullable().describe('Anyone who has it may follow, at `/follow/TOKEN`.'),
    metadata: viewSchema.shape.metadata,
  })
  .meta({ id: 'Competition' });

export const competitionInviteSchema = z
  .object({
    ...terms,
    organiser: z
      .string()
      .nullable()
      .describe('Their name. After the start an outsider gets null, and an empty `name`.'),
    entrantCount: z.int(),
    competitionId: z.uuid().nullable().describe('Only for a caller who is already an entrant.'),
  })
  .meta({ id: 'CompetitionInvite' });

export const summarySchema = z
  .object({
    id: z.uuid(),
    name: z.string(),
    kind,
    status,
    entrantCount: z.int(),
    round: z.int().nullable().describe('The first with a fixture to settle.'),
    rounds: z.int(),
    winner: playerOrNull,
    createdAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: 'CompetitionSummary' });

export const competitionListSchema = z.object({ competitions: z.array(summarySchema), next: z.string().nullable() });

export const matchFixtureSchema = z.object({
  fixture: z
    .object({ competitionId: z.uuid(), name: z.string(), round: z.int(), finishBy: time })
    .extend(followedFixtureSchema.pick({ decidedBy: true, reason: true }).shape)
    .nullable(),
});

export const watchLinkSchema = z.object({ watchToken: z.string().describe('For `/watch/TOKEN`.') });

export type NewCompetition = z.input<typeof newCompetitionSchema>;
export type Placing = z.infer<typeof placingSchema>;
export type CompetitionView = z.infer<typeof competitionSchema>;
export type FollowedCompetition = z.infer<typeof followedSchema>;
export type FixtureView = z.infer<typeof fixtureSchema>;
export type Standing = z.infer<typeof standingSchema>;
export type CompetitionInvite = z.infer<typeof competitionInviteSchema>;
export type CompetitionSummary = z.infer<typeof summarySchema>;
export type CompetitionPage = z.infer<typeof competitionListSchema>;
export type MatchFixture = NonNullable<z.infer<typeof matchFixtureSchema>['fixture']>;
