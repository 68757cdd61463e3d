import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { TopPlayers } from '../../../api/rankings/schemas.ts';
import type { Level } from '../../../shared-sim/index.ts';
import { client, useProfile } from '../../account/identity.ts';
import { NameForm } from '../../account/name-form.tsx';
import { ownAccount } from '../../account/own-account.ts';
import { Failure } from '../../core/network/failure.tsx';
import { useAnswer } from '../../core/network/use-answer.ts';
import { isDue } from '../../core/offline/outbox.ts';
import { RefusedNotice } from '../../core/offline/refused.tsx';
import { oneOf } from '../../core/storage/revive.ts';
import { levelNames } from '../../core/text/levels.ts';
import { topText as text } from '../../core/text/top.ts';
import { Button } from '../../core/ui/button.tsx';
import { Segmented } from '../../core/ui/fields.tsx';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState, Loading, Notice } from '../../core/ui/states.tsx';
import { Reporting } from '../../online/report.tsx';
import { LEVELS, progress } from '../../solo/local/progress.ts';
import { Ranking } from './ranking.tsx';

function ByRating({ rows }: { rows: TopPlayers['rating'] }): VNode {
  const ranked = rows.map((row) => ({ ...row, score: row.rating, detail: text.matches({ matches: row.matches }) }));
  if (ranked.length > 0) return <Ranking rows={ranked} scoreLabel={text.rating} />;
  return (
    <EmptyState icon="trophy" {...text.noRatings}>
      <Button icon="bolt" href="/quick">
        {text.quickMatch}
      </Button>
    </EmptyState>
  );
}

function ByWins({ rows, level }: { rows: TopPlayers['computer'][Level]; level: Level }): VNode {
  const ranked = rows.map((row) => ({ ...row, score: row.wins }));
  if (ranked.length > 0) return <Ranking rows={ranked} scoreLabel={text.wins} />;
  return (
    <EmptyState icon="computer" title={text.noWins({ level: levelNames[level] })} detail={text.noWinsDetail}>
      <Button icon="play" href="/computer/new">
        {text.playComputer}
      </Button>
    </EmptyState>
  );
}

export default function TopPlayersScreen(): VNode {
  const { query, route } = useLocation();
  const profile = useProfile();
  const wins = ownAccount.outbox.of('win');
  const unsent = wins.filter(isDue).length;
  const level = oneOf(LEVELS, query.level);
  const show = (shown?: Level): void => route(shown ? `/top?level=${shown}` : '/top', true);
  const { answer, error, askAgain } = useAnswer(
    () => client.request('GET', '/api/top-players', { query: { include: 'ids' } }),
    [unsent],
  );
  return (
    <Screen title={text.title}>
      <div class="stack">
        <Segmented
          label={text.list}
          hideLabel
          options={(['rating', 'computer'] as const).map((list) => ({ value: list, label: text.lists[list] }))}
          value={level ? 'computer' : 'rating'}
          onChange={(list) => show(list === 'computer' ? progress.peek().level : undefined)}
        />
        {level && (
          <Segmented
            label={text.level}
            hideLabel
            options={LEVELS.map((value) => ({ value, label: levelNames[value] }))}
            value={level}
            onChange={show}
          />
        )}
      </div>
      {level && <p class="muted small">{text.whichWins}</p>}
      {unsent > 0 && (
        <Notice icon="trophy">{profile ? text.sending({ wins: unsent }) : text.unsent({ wins: unsent })}</Notice>
      )}
      <RefusedNotice outbox={ownAccount.outbox} items={wins} />
      {/* The wins are sent as soon as there is a player. */}
      {unsent > 0 && !profile && <NameForm action={text.join} onSubmit={async () => askAgain()} />}
      {error && <Failure error={error} onRetry={askAgain} />}
      {!error && !answer && <Loading />}
      {answer && (level ? <ByWins rows={answer.computer[level]} level={level} /> : <ByRating rows={answer.rating} />)}
      <p class="muted small">
        {text.caveat} {profile?.listed && <a href="/settings">{text.optOut}</a>}
      </p>
      <Reporting />
    </Screen>
  );
}
