import type * as Row from '../core/db/generated/client.ts';
import type { Settings } from '../core/settings.ts';

/** Whether the host app alone says what this player is called and when they are signed in. */
export function isManaged(settings: Settings, { externalId }: Pick<Row.Player, 'externalId'>): boolean {
  return settings.HOST_MANAGES_USERS === true && externalId !== null;
}
