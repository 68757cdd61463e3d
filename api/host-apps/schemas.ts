import { z } from 'zod';
import { limit } from '../core/limits.ts';
import { addressFields } from '../matches/links/addresses.ts';
import { listQuerySchema, matchOptionsSchema, viewSchema, watchViewSchema } from '../matches/schemas.ts';
import { nameSchema, playerSchema, profileSchema } from '../players/schemas.ts';
import { shorten } from '../players/text.ts';

export const externalIdSchema = z
  .string()
  .min(1)
  .max(limit.keyCharacters)
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'must not contain control characters')
  .describe("The host app's own id for its user.");

export const hostedNameSchema = z.object({
  name: z
    .string()
    .overwrite((name) => shorten(name, limit.nameCharacters, limit.nameCodeUnits))
    .pipe(nameSchema)
    .describe(`One of more than ${limit.nameCharacters} visible characters is cut to that.`),
});

export const hostedPlayerSchema = z.object({ player: playerSchema });

export const hostedProfileSchema = profileSchema
  .pick({ player: true, record: true, rating: true, waiting: true })
  .extend({ externalId: z.string(), suspended: z.boolean(), createdAt: z.iso.datetime() })
  .meta({ id: 'HostedProfile' });

function nestsWithin(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

export const metadataSchema = z
  .looseObject({})
  .refine((value) => nestsWithin(value, limit.metadataDepth), {
    error: `must be nested at most ${limit.metadataDepth} deep`,
    abort: true,
  })
  .refine(
    (value) => new Blob([JSON.stringify(value)]).size <= limit.metadataBytes,
    `must be at most ${limit.metadataBytes} bytes of JSON`,
  )
  .describe("The host's own. It comes back in events and in views, the players' included, and passes to a rematch.");

export const newHostedMatchSchema = matchOptionsSchema.omit({ seats: true }).extend({
  players: z.array(externalIdSchema.nullable()).min(1).max(4).describe('By seat. Seat 0 breaks. Null leaves one open.'),
  metadata: metadataSchema.optional(),
});

export const hostedSeatSchema = z.object({ player: externalIdSchema });

const hostedSeat = watchViewSchema.shape.players.element.unwrap().extend({ externalId: z.string().nullable() });

export const hostedMatchSchema = viewSchema
  .pick({ id: true, code: true, inviteToken: true, expiresAt: true, rematchId: true, metadata: true })
  .extend({
    ...watchViewSchema.shape,
    ...addressFields,
    players: z.array(hostedSeat.nullable()).describe('By seat; null for a free one.'),
  })
  .meta({ id: 'HostedMatch' });

const time = z.iso
  .datetime({ offset: true, error: 'must be a time such as 2026-01-31T18:00:00Z' })
  .refine((text) => text >= '1970', 'must be in 1970 or later');

const filters = {
  status: watchViewSchema.shape.status.optional(),
  since: time.optional().describe('Made at this time or later.'),
  before: time.optional().describe('Made before this time.'),
  ...listQuerySchema.shape,
};

export const matchFilterSchema = z.object(filters);

export const playersMatchFilterSchema = z.object({
  waiting: z
    .enum(['true', 'false'])
    .transform((text) => text === 'true')
    .optional()
    .describe('Whether the match is waiting on this player.'),
  ...filters,
});

export const hostedListSchema = z.object({ matches: z.array(hostedMatchSchema), next: z.string().nullable() });

export const changesQuerySchema = listQuerySchema.pick({ cursor: true, limit: true });

export const changesSchema = z.object({
  matches: z.array(hostedMatchSchema).describe('Each as it stands now.'),
  next: z.string().describe('The cursor to ask with next, now or at any later time.'),
  more: z.boolean().describe('Whether to ask again at once.'),
});

export const redemptionSchema = z.object({ ticket: z.string().max(100) });

export type HostedProfile = z.infer<typeof hostedProfileSchema>;
export type NewHostedMatch = z.input<typeof newHostedMatchSchema>;
export type HostedMatch = z.infer<typeof hostedMatchSchema>;
export type HostedMatchPage = z.infer<typeof hostedListSchema>;
export type MatchFilter = Partial<z.output<typeof matchFilterSchema>>;
export type Changes = z.infer<typeof changesSchema>;
