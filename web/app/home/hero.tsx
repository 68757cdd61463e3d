import type { VNode } from 'preact';
import { SHOWPIECE } from '../../../common/board/showpiece.ts';
import { MiniBoard } from '../../board/mini-board.tsx';
import { homeText as text } from '../../core/text/home.ts';
import { shellText } from '../../core/text/shell.ts';
import { Button, IconButton } from '../../core/ui/button.tsx';
import { useScreenTitle } from '../../core/ui/screen.tsx';
import { useOthersPlaying } from './others-playing.ts';

export function Hero(): VNode {
  const heading = useScreenTitle(shellText.appName);
  const othersPlaying = useOthersPlaying();
  const [first, second] = text.brand;
  return (
    <header class="hero">
      <div class="hero-board">
        <MiniBoard {...SHOWPIECE} size={Math.min(420, Math.round(0.55 * screen.width))} />
      </div>
      <IconButton class="hero-settings" icon="settings" label={text.settings} href="/settings" />
      <h1 ref={heading} tabIndex={-1}>
        {first} <em>{second}</em>
      </h1>
      <p class="hero-tagline">{text.tagline}</p>
      <div class="hero-actions">
        <Button class="hero-invite" size="large" icon="invite" href="/new">
          {text.invite}
        </Button>
        <Button icon="code" href="/join">
          {text.gotCode}
        </Button>
        {othersPlaying && (
          <Button icon="bolt" href="/quick">
            {text.quickMatch}
          </Button>
        )}
      </div>
    </header>
  );
}
