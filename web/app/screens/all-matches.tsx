import type { VNode } from 'preact';
import { client } from '../../account/identity.ts';
import { Pages } from '../../core/network/pages.tsx';
import { dateOf } from '../../core/text/date.ts';
import { moreText } from '../../core/text/more.ts';
import { onlineText } from '../../core/text/online.ts';
import { Screen } from '../../core/ui/screen.tsx';
import { EmptyState } from '../../core/ui/states.tsx';
import { MatchRow } from '../home/match-row.tsx';

/** Every online match by itself, with those that have left Home. */
export default function AllMatches(): VNode {
  return (
    <Screen title={onlineText.list.all}>
      <Pages ask={(cursor) => client.request('GET', '/api/matches', { query: { cursor, order: 'home-with-cleared' } })}>
        {(matches, more) => (
          <div class="stack">
            {matches.length === 0 && <EmptyState icon="people" title={moreText.noMatches} />}
            <ul class="plain-list match-rows">
              {matches.map((view) => (
                <MatchRow key={view.id} view={view} about={view.endedAt ? dateOf(view.endedAt) : false} />
              ))}
            </ul>
            {more}
          </div>
        )}
      </Pages>
    </Screen>
  );
}
