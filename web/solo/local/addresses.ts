import { useLocation } from 'preact-iso/router';
import type { Mode, SavedGame } from './saved-game.ts';

export const gameHref = (mode: Mode, { id }: SavedGame, part?: 'result' | 'replay'): string =>
  `/${mode}/${encodeURIComponent(id)}${part ? `/${part}` : ''}`;

/** The mode that the address starts with. */
export function useMode(): Mode {
  return useLocation().path.split('/')[1] as Mode;
}
