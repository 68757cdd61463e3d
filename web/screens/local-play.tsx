import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { startGame } from '../local/games.ts';
import { LocalTable } from '../local/local-table.tsx';
import { openGame, UnreadableGame, useMode } from '../local/open-game.tsx';
import { isGame, loadGame, type Mode, onGameSavedElsewhere, type Slot } from '../local/saved-game.ts';

function resumeOrStart(mode: Mode): NonNullable<Slot> {
  const slot = loadGame(mode);
  return slot === null || (isGame(slot) && slot.closed) ? startGame(mode) : slot;
}

export default function LocalPlay(): VNode {
  const mode = useMode();
  const [{ slot, opening }, setOpened] = useState(() => ({ slot: resumeOrStart(mode), opening: 0 }));
  const reopen = (next: Slot): void => setOpened((now) => ({ slot: next ?? now.slot, opening: now.opening + 1 }));
  // A tab left open must not write an old position over the one played since in another.
  useEffect(() => onGameSavedElsewhere(mode, () => reopen(loadGame(mode))), [mode]);

  const open = useMemo(() => openGame(slot), [slot]);
  const restart = (): void => reopen(startGame(mode));
  if (typeof open === 'string') return <UnreadableGame mode={mode} cause={open} onReplace={restart} />;
  return <LocalTable key={opening} mode={mode} open={open} onRestart={restart} />;
}
