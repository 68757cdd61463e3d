import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso/router';
import { levelNames } from '../../core/text/levels.ts';
import { localText } from '../../core/text/local.ts';
import { resultText } from '../../core/text/result.ts';
import { Button } from '../../core/ui/button.tsx';
import { Redirect } from '../../core/ui/redirect.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { ResultView } from '../../game/result/result-view.tsx';
import { gameHref, useMode } from '../../solo/local/addresses.ts';
import { startGame } from '../../solo/local/games.ts';
import { type OpenGame, openGame } from '../../solo/local/open-game.ts';
import { bestWith, LEVELS, progress } from '../../solo/local/progress.ts';
import { loadGame } from '../../solo/local/saved-game.ts';
import { NoGame } from '../../solo/local/unavailable.tsx';

const text = localText.result;

/** What this game did to the practice best or the computer's level. That is known only of the last one counted. */
function describeProgress({ game: { id, computer }, latest }: OpenGame): string | null {
  const { level, counted, beatBest } = progress.value;
  const practiceBest = bestWith(progress.value, { table: latest.setup.table, coins: latest.setup.coins?.[0] });
  if (latest.setup.rules === 'practice' && practiceBest !== null) {
    if (counted !== id || latest.points[0] !== practiceBest) return text.best({ score: practiceBest });
    return beatBest ? text.newBest : text.equalBest;
  }
  if (counted !== id || !computer?.adaptive || computer.level === level) return null;
  const wentUp = LEVELS.indexOf(level) > LEVELS.indexOf(computer.level);
  return (wentUp ? text.levelUp : text.levelDown)({ level: levelNames[level] });
}

export default function LocalResult(): VNode {
  const mode = useMode();
  const { route } = useLocation();
  const { id } = useRoute().params;
  const open = useMemo(() => {
    const slot = loadGame(mode, id);
    return slot && openGame(slot);
  }, [mode, id]);
  if (!open) return <NoGame mode={mode} />;
  // The screen carries on with a game that is not over, and explains one that cannot be read.
  if (typeof open === 'string' || !open.latest.result) return <Redirect to={`/${mode}/${encodeURIComponent(id)}`} />;

  const progressLine = describeProgress(open);
  return (
    <Screen title={resultText.title}>
      <ResultView record={open.game.record} names={open.names} seat={mode === 'pass' ? null : 0}>
        {progressLine && (
          <Notice tone="good" icon={mode === 'practice' ? 'trophy' : 'computer'}>
            {progressLine}
          </Notice>
        )}
        <Button
          variant="primary"
          size="large"
          icon="again"
          onClick={() => route(gameHref(mode, startGame(mode, open.game)), true)}
        >
          {text.playAgain}
        </Button>
        <div class="row fill">
          <Button icon="play" href={gameHref(mode, open.game, 'replay')}>
            {localText.replay}
          </Button>
          <Button icon="settings" href={`/${mode}/new`}>
            {text.changeGame}
          </Button>
        </div>
      </ResultView>
    </Screen>
  );
}
