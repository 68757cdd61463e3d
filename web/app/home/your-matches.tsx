import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { explain } from '../../core/network/use-task.ts';
import { namesAt, pairHref, rivalNames } from '../../core/network/views.ts';
import { isolate } from '../../core/text/isolate.ts';
import { onlineText } from '../../core/text/online.ts';
import { headToHead } from '../../core/text/values.ts';
import { Button } from '../../core/ui/button.tsx';
import { Icon } from '../../core/ui/icon.tsx';
import { Name } from '../../core/ui/name.tsx';
import { Section } from '../../core/ui/screen.tsx';
import { Notice } from '../../core/ui/states.tsx';
import { useCompetitions } from './competition-list.ts';
import { isCurrent, useMatchList } from './match-list.ts';
import { MatchRow } from './match-row.tsx';
import { type Row, rowsOf } from './rows.ts';

const text = onlineText.list;
/** More are shown at first if that many need the player. */
const FIRST_SHOWN = 8;

/** The way from a match's row to all the rest that it stands for. */
function linkBeside({ opponent, competition, current }: Row): VNode | null {
  const [href, label, icon] = competition
    ? [`/c/${competition.id}`, competition.name, 'trophy' as const]
    : opponent
      ? [pairHref(opponent.player), text.youAnd({ name: isolate(opponent.player.name) }), 'people' as const]
      : ['/matches', text.all, 'more' as const];
  if (!competition && !opponent && current.length === 1) return null;
  return (
    <a class="row-beside" href={href}>
      <Icon name={icon} />
      <span class="visually-hidden">{label} </span>
      {opponent &&
        opponent.wins + opponent.losses > 0 &&
        onlineText.score({ own: opponent.wins, theirs: opponent.losses })}
    </a>
  );
}

/** Nothing is waiting, so it leads to where the next match begins. */
function QuietRow({ opponent, competition, last }: Omit<Row, 'key'>): VNode {
  const [href, title, status] = competition
    ? [`/c/${competition.id}`, isolate(competition.name), competition.stage]
    : opponent
      ? [pairHref(opponent.player), isolate(opponent.player.name), text.headToHead(headToHead(opponent))]
      : [`/m/${last?.id}/result`, last && rivalNames(last), text.playAgain];
  return (
    <li class="match-row card quiet">
      <a href={href}>
        <span class={`disc row-coin ${competition ? 'practice' : 'pass'}`} aria-hidden="true">
          {opponent ? [...opponent.player.name][0] : <Icon name={competition ? 'trophy' : 'people'} />}
        </span>
        <span>
          <strong class="name">{last && !opponent ? title : <Name>{title ?? ''}</Name>}</strong>
          <span class="field-hint">{status}</span>
        </span>
        <Icon name="forward" />
      </a>
    </li>
  );
}

function HomeRow({ row }: { row: Row }): VNode {
  const { competition, current } = row;
  const [view, ...others] = current;
  if (!view) return <QuietRow {...row} />;
  const partner = view.players.length === 4 && view.status === 'playing' && namesAt(view, [(view.seat + 2) % 4]);
  const about = competition ? text.against({ names: rivalNames(view) }) : partner && text.partner({ name: partner });
  return (
    <MatchRow view={view} title={competition && isolate(competition.name)} about={about} others={others}>
      {linkBeside(row)}
    </MatchRow>
  );
}

/** Home's list of people. Nothing until there is someone. */
export function YourMatches(): VNode | null {
  const { error, ...list } = useMatchList();
  const [showsAll, setShowsAll] = useState(false);
  const rows = rowsOf({ ...list, competitions: useCompetitions().competitions }, isCurrent);
  if (rows.length === 0 && !error) return null;
  const needed = rows.filter(({ current }) => current.some(({ waiting, notes }) => waiting || notes.length > 0));
  const shown = showsAll ? rows : rows.slice(0, Math.max(FIRST_SHOWN, needed.length));
  return (
    <Section title={text.title} plain>
      {error && (
        <Notice tone="warn" icon="offline">
          {error.status === 0 && rows.length > 0 ? text.offline : explain(error)}
        </Notice>
      )}
      <ul class="plain-list match-rows">
        {shown.map((row) => (
          <HomeRow key={row.key} row={row} />
        ))}
      </ul>
      {shown.length < rows.length && (
        <Button variant="quiet" icon="down" onClick={() => setShowsAll(true)}>
          {text.more}
        </Button>
      )}
    </Section>
  );
}
