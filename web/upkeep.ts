import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { useNotificationUpkeep } from './notifications/upkeep.ts';
import { updateIfAtRest } from './updates/updates.ts';

/** What the app looks after whichever screen is showing. */
export function Upkeep(): null {
  useEffect(updateIfAtRest, [useLocation().path]);
  useNotificationUpkeep();
  return null;
}
