import { z } from 'zod';
import { playerSchema } from '../../players/schemas.ts';
import { SCOPES, type ScopeName } from '../../players/seats/scopes.ts';

const seatUseSchema = z
  .object({
    id: z.uuid(),
    link: z
      .object({ scope: z.enum(Object.keys(SCOPES) as ScopeName[]), id: z.uuid(), name: z.string() })
      .describe(
        "For a turn link the scope is `opponent`, and the id and the name are its sender's. For a member's link it is `member`, and they are the competition's. For `mail` the id is the match's, and the name is empty.",
      ),
    label: z.string().describe('Such as "Chrome on Android".'),
    takenAt: z.iso.datetime(),
  })
  .meta({ id: 'SeatUse' });

export const seatUsesSchema = z.object({ uses: z.array(seatUseSchema) });

export const denialSchema = z.object({ struckOut: z.array(z.uuid()).describe('The matches that no longer count.') });

export const seatLinksSchema = z.object({ players: z.array(playerSchema) });

export const seatLinkSchema = z.object({
  allowed: z.boolean(),
  ask: z.boolean().describe('The caller has never said, and the two are not strangers.'),
});

export type SeatUse = z.infer<typeof seatUseSchema>;
