import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { type Playthrough, playThrough } from '../replay/playthrough.ts';
import { homeText } from '../text/home.ts';
import { localText as text } from '../text/local.ts';
import { Button } from '../ui/button.tsx';
import { Screen } from '../ui/screen.tsx';
import { EmptyState, ErrorState } from '../ui/states.tsx';
import { namesOf } from './games.ts';
import type { Mode, SavedGame, Slot } from './saved-game.ts';

export type OpenGame = Playthrough & { game: SavedGame; names: string[] };

/** A saved game replayed and ready, or the reason why it cannot be. */
export function openGame(slot: NonNullable<Slot>): OpenGame | string {
  if (typeof slot === 'string') return text.unreadable[slot];
  const played = playThrough(slot.record);
  if (!played.ok) return played.message;
  return played.fault?.message ?? { ...played, game: slot, names: namesOf(slot) };
}

/** The mode that the address starts with. */
export function useMode(): Mode {
  return useLocation().path.split('/')[1] as Mode;
}

export function UnreadableGame({ mode, cause, onReplace }: { mode: Mode; cause: string; onReplace(): void }): VNode {
  return (
    <Screen title={homeText.modes[mode].title}>
      <ErrorState title={text.unreadable.title} detail={cause}>
        <Button variant="primary" onClick={onReplace}>
          {text.newGame}
        </Button>
      </ErrorState>
    </Screen>
  );
}

export function NoGame({ mode }: { mode: Mode }): VNode {
  return (
    <Screen title={homeText.modes[mode].title}>
      <EmptyState icon="target" title={text.noGame.title} detail={text.noGame.detail}>
        <Button variant="primary" icon="play" href={`/${mode}`}>
          {text.noGame.action}
        </Button>
      </EmptyState>
    </Screen>
  );
}
