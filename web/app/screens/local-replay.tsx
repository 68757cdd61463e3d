import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useRoute } from 'preact-iso/router';
import { localText } from '../../core/text/local.ts';
import { ReplayView } from '../../game/replay/replay-view.tsx';
import { gameHref, useMode } from '../../solo/local/addresses.ts';
import { namesOf } from '../../solo/local/games.ts';
import { isGame, loadGame } from '../../solo/local/saved-game.ts';
import { NoGame } from '../../solo/local/unavailable.tsx';

export default function LocalReplay(): VNode {
  const mode = useMode();
  const { id } = useRoute().params;
  const game = useMemo(() => loadGame(mode, id), [mode, id]);
  if (!isGame(game)) return <NoGame mode={mode} />;
  return (
    <ReplayView
      key={id}
      record={game.record}
      names={namesOf(game, localText.anonymous)}
      seat={mode === 'pass' ? null : 0}
      back={gameHref(mode, game, game.closed ? 'result' : undefined)}
      explorable
    />
  );
}
