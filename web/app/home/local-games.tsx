import type { VNode } from 'preact';
import { homeText as text } from '../../core/text/home.ts';
import { levelNames } from '../../core/text/levels.ts';
import { Icon } from '../../core/ui/icon.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { lastChoices } from '../../solo/local/choices.ts';
import { bestWith, progress } from '../../solo/local/progress.ts';
import { gameInProgress, MODES, type Mode, type SavedGame } from '../../solo/local/saved-game.ts';
import { DailyCard } from './daily-card.tsx';
import { Thumbnail } from './thumbnail.tsx';

const ICONS = { computer: 'computer', pass: 'people', practice: 'target' } as const;

function badgeFor(mode: Mode, game: SavedGame | null): string | null {
  const { level } = progress.value;
  if (mode === 'practice') {
    const best = bestWith(progress.value, lastChoices.practice.value.game);
    return best === null ? null : text.best({ score: best });
  }
  if (mode === 'pass') return null;
  const picked = game?.computer?.level ?? lastChoices.computer.value.level;
  return levelNames[picked === 'adaptive' ? level : picked];
}

function ModeTile({ mode }: { mode: Mode }): VNode {
  const game = gameInProgress(mode);
  const badge = badgeFor(mode, game);
  const { title, detail } = text.modes[mode];
  return (
    <li class="mode-tile card">
      <a href={mode === 'pass' && !game ? '/pass/new' : `/${mode}`}>
        {game ? (
          <Thumbnail setup={game.record.setup} pieces={game.pieces} />
        ) : (
          <span class={`disc mode-coin ${mode}`}>
            <Icon name={ICONS[mode]} />
          </span>
        )}
        <span>
          <strong>{title}</strong> {badge && <span class="badge">{badge}</span>}
          <span class="field-hint">{game ? text.resume : detail}</span>
        </span>
      </a>
    </li>
  );
}

export function LocalGames(): VNode {
  return (
    <Section title={text.playNow} plain>
      <ul class="plain-list mode-tiles">
        {MODES.map((mode) => (
          <ModeTile key={mode} mode={mode} />
        ))}
        <DailyCard />
      </ul>
    </Section>
  );
}
