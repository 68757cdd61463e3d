import { z } from 'zod';
import { limit } from '../core/limits.ts';
import { isLanguageTag } from '../core/text/languages.ts';
import { addressSchema } from './mail/address.ts';
import { visibleText } from './text.ts';

export const nameSchema = visibleText(limit.nameCharacters, limit.nameCodeUnits);

export const playerSchema = z.object({ id: z.uuid(), name: z.string() }).meta({ id: 'Player' });

export const newPlayerSchema = z.object({ name: nameSchema });

export const signedInSchema = z
  .object({ player: playerSchema, token: z.string().describe('For `Authorization: Bearer`.') })
  .meta({ id: 'SignedIn' });

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** What a player may be told of, and may switch off. */
export const notificationSwitchSchema = z
  .enum([
    'turn',
    'joined',
    'challenge',
    'reminder',
    'ended',
    'nudge',
    'question',
    'time',
    'offer',
    'waiting',
    'cancelled',
    'message',
  ])
  .meta({ id: 'NoticeKind' });

export type NotificationSwitch = z.infer<typeof notificationSwitchSchema>;

const timeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time such as 22:30');

const quietHours = z.object({ from: timeOfDay, to: timeOfDay });

const preferences = {
  muted: z.array(notificationSwitchSchema).max(32).describe('The kinds of notification that are switched off.'),
  quietHours: quietHours.nullable().describe('Notifications wait until they end.'),
  timeZone: z.string().max(64).refine(isTimeZone, 'must be a time zone such as Asia/Kolkata'),
  listed: z.boolean().describe('Whether the player appears among the top players.'),
  locale: z
    .string()
    .max(255)
    .refine(isLanguageTag, 'must be a BCP 47 language tag such as hi-IN')
    .nullable()
    .describe('Pushes and events are in the nearest language that the server has.'),
  sharesLocalTime: z.boolean().describe('Whether those in a match with the player see their local time. Off at first.'),
};

export const profileChangeSchema = z.object({ name: nameSchema, ...preferences }).partial();

export const profileSchema = z
  .object({
    player: playerSchema,
    ...preferences,
    lastQuietHours: quietHours.optional().describe('While they are off: what they were.'),
    away: z.object({
      until: z.iso.datetime().nullable(),
      daysLeft: z.int().describe('How many days of the year are neither used nor booked.'),
    }),
    record: z.object({ wins: z.int(), losses: z.int(), streak: z.int(), bestStreak: z.int(), coinsPotted: z.int() }),
    rating: z.int().nullable().describe('From quick matches only.'),
    waiting: z.int().describe('How many matches are waiting on this player.'),
    hasRecoveryCode: z.boolean(),
    email: z
      .enum(['none', 'on', 'off', 'refused'])
      .optional()
      .describe('Whether turns are mailed. Absent where the site sends no mail, or a host app tells the player.'),
    managed: z.literal(true).optional().describe('A host app keeps the name, and there can be no recovery code.'),
    seatUses: z.int().optional().describe('How many uses of a key the player has yet to confirm or deny, if any.'),
    byKey: z
      .object({ deviceId: z.uuid() })
      .optional()
      .describe(
        "Only for a session that a key opened. It gets a new player's record and preferences, not the real ones.",
      ),
    publicUrl: z.string().nullable().describe('The origin to put in links for others, where `PUBLIC_URL` is set.'),
  })
  .meta({ id: 'Profile' });

export const awaySchema = z.object({
  until: z.iso.datetime({ offset: true }).nullable().describe('Null for back now.'),
});

export const deviceSchema = z
  .object({
    id: z.uuid(),
    label: z.string().describe('Such as "Chrome on Android".'),
    byKey: z.literal(true).optional().describe('It has only the seats that links gave it.'),
    current: z.boolean(),
    notifications: z.boolean(),
    createdAt: z.iso.datetime(),
    lastSeenAt: z.iso.datetime().describe('To within an hour.'),
  })
  .meta({ id: 'Device' });

export const devicesSchema = z.object({ devices: z.array(deviceSchema) });

export const linkCodeSchema = z.object({ code: z.string(), expiresAt: z.iso.datetime() });
export const linkStatusSchema = z.object({ unused: z.boolean() });
export const ticketSchema = z.object({ ticket: z.string(), expiresAt: z.iso.datetime() });
export const recoveryCodeSchema = z.object({
  code: z.string(),
  replaces: z.boolean().describe('Whether an earlier code works, confirmed or not. Confirming this one ends it.'),
});
export type NewRecoveryCode = z.infer<typeof recoveryCodeSchema>;
export const keptCodeSchema = z.strictObject({ code: z.string().max(100).describe('The code that was shown.') });
export const signInSchema = z
  .object({
    code: z
      .string()
      .max(100)
      .describe('A link code, a recovery code or a mailed code, in any letter case, with spaces or hyphens.')
      .optional(),
    address: addressSchema.optional().describe('Where `code` was mailed to.'),
    seatKey: z.string().max(100).optional().describe('In place of `code`: what follows the `#` of a link.'),
  })
  .refine(
    ({ code, seatKey }) => (code === undefined) !== (seatKey === undefined),
    'must have a code or a seatKey, and not both',
  )
  .refine(({ address, code }) => !address || code !== undefined, 'must have a code with its address');

export type Player = z.infer<typeof playerSchema>;
export type SignedIn = z.infer<typeof signedInSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type ProfileChange = z.input<typeof profileChangeSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type LinkCode = z.infer<typeof linkCodeSchema>;
export type Ticket = z.infer<typeof ticketSchema>;
