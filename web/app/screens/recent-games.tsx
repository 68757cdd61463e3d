import '../home/home.css';
import type { VNode } from 'preact';
import { homeText } from '../../core/text/home.ts';
import { localText } from '../../core/text/local.ts';
import { moreText } from '../../core/text/more.ts';
import { Screen, Section } from '../../core/ui/screen.tsx';
import { EmptyState } from '../../core/ui/states.tsx';
import { gameHref } from '../../solo/local/addresses.ts';
import { EARLIER_KEPT, recentGames } from '../../solo/local/kept-games.ts';
import { MODES, type Mode, type SavedGame } from '../../solo/local/saved-game.ts';
import { Thumbnail } from '../home/thumbnail.tsx';

const text = localText.recent;

function GameRow({ mode, game }: { mode: Mode; game: SavedGame }): VNode {
  const { id, record, pieces, closed } = game;
  const began = new Date(Number.parseInt(id, 10));
  const shots = record.actions.filter((action) => action.type === 'shot').length;
  return (
    <li class="mode-tile card">
      <a href={gameHref(mode, game, closed ? 'result' : undefined)}>
        <Thumbnail setup={record.setup} pieces={pieces} />
        <span>
          <strong>{text.began({ began })}</strong>
          <span class="field-hint">{(closed ? text.finished : text.unfinished)({ shots })}</span>
        </span>
      </a>
    </li>
  );
}

export default function RecentGames(): VNode {
  const kinds = MODES.map((mode) => ({ mode, games: recentGames(mode) })).filter(({ games }) => games.length > 0);
  return (
    <Screen title={moreText.recentGames}>
      {kinds.length === 0 && <EmptyState icon="target" title={text.none} />}
      {kinds.map(({ mode, games }) => (
        <Section key={mode} title={homeText.modes[mode].title} plain>
          <ul class="plain-list stack">
            {games.map((game) => (
              <GameRow key={game.id} mode={mode} game={game} />
            ))}
          </ul>
        </Section>
      ))}
      <p class="muted small">{text.kept(EARLIER_KEPT)}</p>
    </Screen>
  );
}
