import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { Redirect } from '../../core/ui/redirect.ts';
import { gameHref, useMode } from '../../solo/local/addresses.ts';
import { isGame, loadGame } from '../../solo/local/saved-game.ts';
import { NoGame } from '../../solo/local/unavailable.tsx';

/** Leads from `/MODE/result` or `/MODE/replay` to the latest game's own. */
export default function LatestGame(): VNode {
  const mode = useMode();
  const part = useLocation().path.endsWith('result') ? 'result' : 'replay';
  const slot = loadGame(mode);
  if (slot === null) return <NoGame mode={mode} />;
  return <Redirect to={isGame(slot) ? gameHref(mode, slot, part) + location.search : `/${mode}`} />;
}
