import { useLocation } from 'preact-iso/router';
import type { Mode } from './saved-game.ts';

/** The mode that the address starts with. */
export function useMode(): Mode {
  return useLocation().path.split('/')[1] as Mode;
}
