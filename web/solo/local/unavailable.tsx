// What is shown in place of a saved game that cannot be played.
import type { VNode } from 'preact';
import { homeText } from '../../core/text/home.ts';
import { localText as text } from '../../core/text/local.ts';
import { Button } from '../../core/ui/button.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, ErrorState } from '../../core/ui/states.tsx';
import type { Mode } from './saved-game.ts';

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
