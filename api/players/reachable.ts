// Whether anything but a chat message would tell a player of a match. It pays no heed to blocks, so it reveals none.
import { Prisma } from '../core/db/generated/client.ts';
import type { Settings } from '../core/settings.ts';
import type { NotificationSwitch } from './schemas.ts';
import { COVERS } from './seats/scopes.ts';

/** The ways to a player in one match, and the kinds of notification that they have switched off. */
export type Channels = { push: boolean; mail: boolean; muted: string[] };

/** SQL for `Channels`, over a row of `players` and one of `matches`. */
export const CHANNELS = Prisma.raw(`json_build_object('muted', coalesce(players.muted, '{}'), 'push', EXISTS (
  SELECT FROM push_subscriptions device WHERE device.player_id = players.id AND (
    NOT (SELECT limited FROM sessions WHERE sessions.id = device.session_id)
    OR EXISTS (SELECT FROM seat_uses JOIN seat_keys ON seat_keys.hash = key_hash
      WHERE seat_uses.session_id = device.session_id AND ${COVERS.sql}))),
  'mail', matches.pace = 'anytime' AND (SELECT turns AND NOT refused FROM mailboxes WHERE player_id = players.id) IS TRUE)`);

export const NO_CHANNELS: Channels = { push: false, mail: false, muted: [] };

export function isReachable(
  { channels, externalId, suspended }: { channels: Channels; externalId: string | null; suspended: boolean },
  kind: NotificationSwitch,
  settings: Settings,
): boolean {
  if (suspended) return false;
  // A host app hears of everything, and tells its users in its own way.
  if (externalId !== null && settings.WEBHOOK_URL) return true;
  const getsMail = channels.mail && externalId === null && settings.SMTP_URL !== undefined;
  return (channels.push || getsMail) && !channels.muted.includes(kind);
}
