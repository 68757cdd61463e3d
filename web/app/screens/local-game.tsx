import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso/router';
import { Redirect } from '../../core/ui/redirect.ts';
import { gameHref, useMode } from '../../solo/local/addresses.ts';
import { startGame } from '../../solo/local/games.ts';
import { onGameSavedElsewhere } from '../../solo/local/kept-games.ts';
import { LocalPlay } from '../../solo/local/local-play.tsx';
import { openGame } from '../../solo/local/open-game.ts';
import { isGame, loadGame, type Mode, type SavedGame, type Slot } from '../../solo/local/saved-game.ts';
import { NoGame, UnreadableGame } from '../../solo/local/unavailable.tsx';

function resumeOrStart(mode: Mode): NonNullable<Slot> {
  const slot = loadGame(mode);
  return slot === null || (isGame(slot) && slot.closed) ? startGame(mode) : slot;
}

function OneGame({ mode, id }: { mode: Mode; id?: string }): VNode {
  const { route } = useLocation();
  const [slot, setSlot] = useState(() => (id ? loadGame(mode, id) : resumeOrStart(mode)));
  // A tab left open must not write an old position over the one played since in another.
  useEffect(() => onGameSavedElsewhere(mode, () => setSlot((shown) => loadGame(mode, id) ?? shown)), []);
  const open = useMemo(() => (id || !isGame(slot)) && slot && openGame(slot), [slot]);

  if (!id && isGame(slot)) return <Redirect to={gameHref(mode, slot)} />;
  if (!open) return <NoGame mode={mode} />;
  const restart = (like?: SavedGame): void => route(gameHref(mode, startGame(mode, like)), true);
  if (typeof open === 'string') return <UnreadableGame mode={mode} cause={open} onReplace={() => restart()} />;
  return <LocalPlay mode={mode} open={open} onRestart={restart} />;
}

export default function LocalGame(): VNode {
  const { id } = useRoute().params;
  return <OneGame key={id ?? ''} mode={useMode()} id={id} />;
}
