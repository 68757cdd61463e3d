import { z } from 'zod';
import { COINS_A_COLOUR } from '../../shared-sim/internal.ts';
import { limit } from '../core/limits.ts';
import { isLanguageTag } from '../core/text/languages.ts';
import { listQuerySchema, matchOptionsSchema, viewSchema } from '../matches/schemas.ts';
import { nameSchema, playerSchema } from '../players/schemas.ts';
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
  match: matchOptionsSchema.prefault({}).describe('With equal coins. Four `seats` make it doubles.'),
  roundDays: z.int().min(1).max(limit.roundDays).default(7).describe('The days for each round.'),
  plays: z.boolean().default(true).describe('Whether the organiser is an entrant.'),
});

export const competitionChangeSchema = z
  .object({ name: competitionNameSchema, organiser: z.uuid().describe('A player in it, who takes it over.'), kind })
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
  winner: z.uuid().describe("The entrant's id."),
  reason: visibleText(limit.textCharacters, limit.textCodeUnits).describe('Everyone who can see the page can read it.'),
});

export const entrySchema = z
  .object({
    partner: nameSchema.describe("In doubles: a name. The caller can then ask for that player's link, to send them."),
    seatLink: z.boolean().describe("Lets the organiser make a link that seats its holder in the caller's fixtures."),
  })
  .partial();

export const pairSchema = z.object({
  players: z.array(z.uuid()).length(2).optional().describe('Left out, all who have no partner are paired at random.'),
});

export const substituteSchema = z.object({ name: nameSchema });

export const pageQuerySchema = listQuerySchema.pick({ cursor: true, limit: true });

export const resultsQuerySchema = z.object({
  of: z.enum(['fixtures', 'standings']).default('fixtures'),
  language: z
    .string()
    .refine(isLanguageTag, 'must be a language tag, such as hi')
    .optional()
    .describe('Of its headings and results. English by default.'),
});

export const memberSchema = playerSchema.extend({
  unclaimed: z.literal(true).optional().describe('Entered by name, and nobody has yet opened their link.'),
  allowsLink: z.literal(true).optional().describe("Whether a member's link can be made for them."),
  deleted: z.literal(true).optional(),
});

export const entrantSchema = z.object({
  id: z.uuid().describe("In singles, the player's id, unless they already played here and took a place in a list."),
  name: z.string().describe("A pair's two names are joined by an ampersand."),
  players: z.array(memberSchema).describe('Two in doubles, though until the start someone may be alone.'),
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
  group: z.int().nullable().describe('From 1. Null in a league, and in any knock-out round.'),
  players: bySeat(z.uuid().nullable()).describe(
    'Entrants. The first breaks. Null until an earlier fixture has a winner.',
  ),
  status: z.enum(['waiting', 'playing', 'settled']),
  winner: z.uuid().nullable(),
  decidedBy: z.enum(WAYS_TO_DECIDE).nullable().describe('`played` with no winner is a draw.'),
  score: bySeat(z.int()).describe('Boards or games, where it takes two to win; otherwise 1 and 0.'),
  reason: z.string().nullable().describe("The organiser's, for an award."),
  watchable: z.boolean(),
  final: z.boolean().describe('Whether it is too late to award it, or to void its match.'),
  waitedSeconds: bySeat(z.int()).describe('For how long each has kept the other waiting, up to `waitingSince`.'),
  waitingOn: z.array(z.uuid()).describe('The entrant who must act, while it is in play.'),
  waitingOnPlayer: z.uuid().nullable().describe('Which of its players.'),
  waitingSince: time.nullable(),
});

export const fixtureSchema = followedFixtureSchema.extend({ matchId: z.uuid().nullable() }).meta({ id: 'Fixture' });

const standingSchema = z
  .object({
    playerId: z.uuid().describe("The entrant's id."),
    place: z.int().describe('From 1. In a knock-out, those who went out in one round share it.'),
    played: z.int().describe('Fixtures settled, however it was.'),
    won: z.int(),
    drawn: z.int(),
    lost: z.int(),
    points: z.int(),
    difference: z.int().describe('Their scores less those against them.'),
    waitedSeconds: z.int(),
    byTime: z
      .literal(true)
      .optional()
      .describe('Level with another on all else, so `waitedSeconds` decides their places.'),
  })
  .meta({ id: 'Standing' });

const lengthSchema = z.object({
  rounds: z.int().describe('It ends at most so many times `roundDays` after the start.'),
  fixtures: z.int(),
  fewestMatches: z.int().describe('For one entrant.'),
  mostMatches: z.int(),
});

const planSchema = lengthSchema.extend({
  inGroups: lengthSchema.nullable().describe('The same in groups, if this is a league that would be long.'),
});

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
    groups: z.array(z.array(standingSchema)).describe("Each group's own standings. Its best two go through."),
    plan: planSchema.nullable().describe('If it were started now. Null once it has been, or with too few entrants.'),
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
    removed: z.array(playerSchema).describe('Those whom the organiser removed before the start.'),
    takesLateEntries: z.boolean().describe('Whether it has started, and the first round has room for one more.'),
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
    winner: playerOrNull.describe('The entrant.'),
    champions: z.array(z.uuid()).describe("The winner's players."),
    createdAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: 'CompetitionSummary' });

export const competitionListSchema = z.object({ competitions: z.array(summarySchema), next: z.string().nullable() });

export const matchFixtureSchema = z.object({
  fixture: z
    .object({ competitionId: z.uuid(), name: z.string(), round: z.int(), finishBy: time })
    .extend(followedFixtureSchema.pick({ decidedBy: true, reason: true }).shape)
    .extend({ replayedIn: z.uuid().nullable().describe("The caller's later match, if the fixture was played again.") })
    .nullable(),
});

export const watchLinkSchema = z.object({ watchToken: z.string().describe('For `/watch/TOKEN`.') });

const linkedSchema = playerSchema.extend({
  url: z.string().describe('Theirs alone: it gives its holder their place.'),
});

export const memberLinkSchema = linkedSchema.meta({ id: 'MemberLink' });

export const memberKeySchema = z.object({ seatKey: z.string().max(100).describe('What follows the `#` of the link.') });

export const memberInviteSchema = competitionInviteSchema
  .extend({
    player: playerSchema,
    unclaimed: z.boolean().describe('Nobody has opened it, so it gives the place itself.'),
    entered: z.boolean().describe('The caller has a place of their own already, and so cannot take this one.'),
  })
  .meta({ id: 'MemberInvite' });

export const linkRequestSchema = z.object({
  replace: z.boolean().default(false).describe('Ends their earlier links, and the seats that were taken by those.'),
});

export const memberLinksSchema = z
  .object({ links: z.array(memberLinkSchema), csv: z.string().describe('The same, as a file for a spreadsheet.') })
  .meta({ id: 'MemberLinks' });

export const rosterSchema = z
  .object({
    entrants: z
      .array(
        linkedSchema.extend({
          players: z.array(memberLinkSchema).describe("Each one's own link. `url` is the first's."),
        }),
      )
      .describe("In the list's order."),
  })
  .meta({ id: 'Roster' });

export const rosterQuerySchema = z.object({
  entered: z
    .enum(['add', 'skip'])
    .default('add')
    .describe('What to do with a line whose names are all entered already.'),
});

export const rosterPreviewSchema = z
  .object({
    entrants: z.array(
      z.object({
        line: z.int(),
        names: z.array(z.string()),
        entered: z.boolean().describe('Someone so named is in it already.'),
      }),
    ),
    ignored: z.array(z.int()).describe('The lines that were taken for a title, a header or a total.'),
  })
  .meta({ id: 'RosterPreview' });

export const lateSchema = z
  .object({
    late: z
      .array(playerSchema.extend({ seconds: z.int() }))
      .describe('Players who are holding up a match, the longest first.'),
    unclaimed: z.array(playerSchema).describe('Those who have yet to open their link.'),
    url: z.string().describe('The link to follow it.'),
    text: z.string().describe('All of that as a message, in the language asked for.'),
  })
  .meta({ id: 'LateMessage' });

export type CompetitionPlan = z.infer<typeof planSchema>;
export type ResultsQuery = z.output<typeof resultsQuerySchema>;
export type Entry = z.infer<typeof entrySchema>;
export type MemberLink = z.infer<typeof memberLinkSchema>;
export type MemberInvite = z.infer<typeof memberInviteSchema>;
export type MemberLinks = z.infer<typeof memberLinksSchema>;
export type Roster = z.infer<typeof rosterSchema>;
export type RosterQuery = z.input<typeof rosterQuerySchema>;
export type RosterPreview = z.infer<typeof rosterPreviewSchema>;
export type LateMessage = z.infer<typeof lateSchema>;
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
